// The input is a commit's message, its diff, a later change's diff and two versions, with form
// feeds between them. It takes the way of the Action's import and check.
#include "base/json_write.h"
#include "fuzz.h"
#include "kb/fix/version.h"
#include "support/rig.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Rig *rig = rig_open("{}");
    Arena *arena = &rig->arena;
    Str rest = fuzz_input(data, size);
    Str message = str_cut(&rest, '\f');
    Str patch = str_cut(&rest, '\f');
    Str change = str_cut(&rest, '\f');
    Json commit = JSON_OBJECT_OF(
        arena, {"git_commit", json_word("ab12cd34")}, {"authored_at", json_word("1700000000")},
        {"committed_at", json_word("1700000000")}, {"message", json_string(message)},
        {"files", json_list_of(arena, json_word("src/cart.js"))}, {"patch", json_string(patch)});
    Str lines = rig_post(rig, STR("/convert"), json_to_text(arena, commit));
    require_json(arena, rig_post(rig, STR("/import"), lines));
    Json asked = JSON_OBJECT_OF(arena, {"patch", json_string(change)},
                                {"earlier", json_list_of(arena, commit)});
    require_json(arena, rig_post(rig, STR("/undone"), json_to_text(arena, asked)));

    Version first = version_read(str_cut(&rest, '\f'));
    Version second = version_read(rest);
    REQUIRE((version_compare(&first, &second) < 0) == (version_compare(&second, &first) > 0));
    rig_close(rig);
    return 0;
}
