#include "ingest/tracker/authors.h"

#include "ingest/ticket/shapes.h"

static Json author_of(Json item) {
    return shape_first(
        item, "author|reporter|user|creator|createdBy|externalUser|botActor|memberCreator|owner");
}

Str author_name(Arena *arena, Json item) { return json_text(shape_plain(arena, author_of(item))); }

bool author_is_bot(Arena *arena, Json item) {
    Json author = author_of(item);
    return equals_any(json_text(shape_first(author, "type|__typename|accountType")), "Bot|app") ||
           shape_first(author, "is_bot|bot").type == JSON_TRUE ||
           str_ends_with(author_name(arena, item), STR("[bot]")) ||
           json_get(item, "botActor").type == JSON_OBJECT;
}

Standing author_standing(Arena *arena, Json item) {
    // Linear: someone who wrote by e-mail or through an integration, and has no account.
    if (shape_first(item, "externalUser|externalUserCreator").type) return STANDING_OUTSIDER;
    if (json_get(item, "externalUser").type && shape_first(item, "user").type)
        return STANDING_MEMBER;
    Str account = json_text_at(author_of(item), "accountType");
    if (str_is(account, "customer")) return STANDING_OUTSIDER;
    if (str_is(account, "atlassian")) return STANDING_MEMBER;
    Str association = json_text(shape_first(item, "authorAssociation|author_association"));
    if (association.len == 0) return STANDING_UNKNOWN;
    if (equals_any(association, "OWNER|MEMBER|COLLABORATOR")) return STANDING_MEMBER;
    // An app has no association, though the team installed it. gh does not mark apps, but nobody
    // else can have this name.
    bool is_app = author_is_bot(arena, item) || str_is(author_name(arena, item), "github-actions");
    return is_app ? STANDING_UNKNOWN : STANDING_OUTSIDER;
}

void author_put_reporter(Ticket *ticket, Standing standing) {
    if (standing)
        ticket_put(ticket, STR(REPORTER_STANDING_KEY), ROLE_CUSTOM, standing_json(standing));
}
