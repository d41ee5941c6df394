// A hit's list of what was tried.
#include "base/json_write.h"
#include "kb/answer/tried.h"
#include "support/check.h"

int main(void) {
    Arena arena = {0};
    Json shown = JSON_OBJECT_OF(&arena, {"ticket_id", json_word("A-1")});
    tried_add(&arena, STR(" "), 0, STR("no step"), &shown);
    CHECK("a blank step makes no list", shown.members.len == 1);
    tried_add(&arena, STR("Restart"), 1.7e9, STR("It came back"), &shown);
    json_set(&arena, &shown, "score", json_count(&arena, 1));
    tried_add(&arena, STR("Restart "), 0, STR("again"), &shown);
    tried_add(&arena, STR("Roll back"), 0, STR(""), &shown);
    CHECK_STR("each step stands once, without what is unknown", json_to_text(&arena, shown),
              "{\"ticket_id\":\"A-1\",\"tried\":[{\"text\":\"Restart\",\"date\":\"2023-11-14\","
              "\"why\":\"It came back\"},{\"text\":\"Roll back\"}],\"score\":1}");
    for (int i = 0; i < 9; i++) tried_add(&arena, str_format(&arena, "%d", i), 0, STR(""), &shown);
    CHECK("the list stays short", json_get(shown, "tried").members.len == 4);
    Json first = json_of(JSON_OBJECT);
    tried_add(&arena, STR("Scale up"), 0, STR(""), &first);
    tried_put_first(&arena, first, &shown);
    Json tried = json_get(shown, "tried");
    CHECK("what matters more gets into a full list",
          tried.members.len == 4 && str_is(json_text_at(json_at(tried, 0), "text"), "Scale up") &&
              str_is(json_text_at(json_at(tried, 1), "text"), "Restart"));
    arena_free(&arena);
    return check_report();
}
