#include "kb/merge/sameness.h"

#include <math.h>

#include "kb/record/chunks.h"
#include "kb/record/origin.h"
#include "search/text/overlap.h"

static bool differ(Str a, Str b) { return a.len && b.len && !str_equal_blind(a, b); }

static Str text_of(const TicketVersion *version, FieldId field) {
    return str_trim(record_text(&version->record, field));
}

bool sites_differ(const TicketVersion *held, const TicketVersion *sent) {
    return differ(held->source.site, sent->source.site);
}

bool titles_agree(const TicketVersion *held, const TicketVersion *sent) {
    return str_equal_blind(text_of(held, FIELD_SUMMARY), text_of(sent, FIELD_SUMMARY));
}

// A CSV has minutes or only days, in the zone of whoever exported it.
int dates_agree(const TicketVersion *held, const TicketVersion *sent) {
    const double minute = 60, quarter_hour = 900, hour = 3600, day = 86400;
    if (held->created_at == 0 || sent->created_at == 0) return 0;
    double apart = fabs(held->created_at - sent->created_at);
    if (fmod(held->created_at, day) == 0 || fmod(sent->created_at, day) == 0)
        return apart < day + 14 * hour ? 0 : -1;
    return apart < 14 * hour + minute && fmod(apart + minute, quarter_hour) < 2 * minute ? 1 : -1;
}

static bool stable_ids_agree(const TicketVersion *held, const TicketVersion *sent) {
    return held->source.stable_id.len && str_equal(held->source.stable_id, sent->source.stable_id);
}

static bool is_document(const TicketVersion *version) {
    return record_custom(&version->record, DOCUMENT_FILE_KEY).type != JSON_ABSENT;
}

static bool lacks_remote(const TicketVersion *version) {
    return is_document(version) && !str_contains(version->source.site, STR("/"));
}

// A site that has a new address, or a fork of a repository, still has the same tickets.
// A clone without a remote is no fork, so its files are the same whatever their headings become.
static bool is_copy_elsewhere(const TicketVersion *held, const TicketVersion *sent) {
    if (!stable_ids_agree(held, sent)) return false;
    return lacks_remote(held) || lacks_remote(sent) ||
           (titles_agree(held, sent) && dates_agree(held, sent) >= 0);
}

static bool is_unlike(Arena *arena, const TicketVersion *held, const TicketVersion *sent,
                      FieldId field) {
    const float least_overlap = 0.34F;
    return text_overlap(arena, text_of(held, field), text_of(sent, field)) < least_overlap;
}

// What a tool wrote under an id is about the ticket that has it, in whatever words.
static bool has_trackers_title(Arena *arena, const TicketVersion *held) {
    Origin origin;
    bool is_imported = held->source.tracker.len || record_custom(&held->record, "status").type ||
                       record_custom(&held->record, "resolution").type;
    return is_imported && origin_read(arena, held->record.origin, &origin) &&
           origin_owner(&origin, STR("summary")) != OWNER_WRITER;
}

bool is_same_ticket(Arena *arena, const TicketVersion *held, const TicketVersion *sent) {
    if (sites_differ(held, sent)) return is_copy_elsewhere(held, sent);
    if (titles_agree(held, sent) || text_of(sent, FIELD_SUMMARY).len == 0) return true;
    int dates = dates_agree(held, sent);
    bool ids_differ = differ(held->source.stable_id, sent->source.stable_id);
    bool has_one_site = held->source.site.len && sent->source.site.len;
    if (is_document(sent)) return has_one_site || sent->source.site.len == 0 || dates >= 0;
    // A project or a repository may be deleted, and its name given to another.
    if (has_one_site) return !ids_differ || dates >= 0;
    if (held->source.tracker.len && dates < 0) return false;
    if (!has_trackers_title(arena, held) || stable_ids_agree(held, sent)) return true;
    if (differ(held->source.tracker, sent->source.tracker)) return false;
    if (dates || ids_differ) return dates > 0;
    bool have_texts = text_of(held, FIELD_DESCRIPTION).len && text_of(sent, FIELD_DESCRIPTION).len;
    return !is_unlike(arena, held, sent, FIELD_SUMMARY) ||
           (have_texts ? !is_unlike(arena, held, sent, FIELD_DESCRIPTION)
                       : !str_is_digits(text_of(sent, FIELD_TICKET_ID)));
}

// In a table that names no site, a column `id` may only number the rows.
bool is_moved_ticket(const TicketVersion *held, const TicketVersion *sent) {
    if (!stable_ids_agree(held, sent)) return false;
    int dates = dates_agree(held, sent);
    bool is_purged = text_of(held, FIELD_TICKET_ID).len == 0;
    bool is_jira = str_is(sent->source.tracker, "Jira");
    if (sites_differ(held, sent)) return is_copy_elsewhere(held, sent);
    if (held->source.site.len && sent->source.site.len)
        return dates >= 0 && (is_purged || is_jira || dates > 0 || titles_agree(held, sent) ||
                              str_is(sent->source.tracker, "GitHub"));
    return titles_agree(held, sent) && dates >= (is_jira ? 0 : 1);
}
