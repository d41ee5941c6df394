// kb/merge/sameness.h: whether two versions tell of one ticket.
#pragma once
#include "kb/record/source.h"

typedef struct {
    Record record; // Without fields for a ticket that was purged.
    RecordSource source;
    double created_at; // 0 unless its tracker said.
} TicketVersion;

// Only what both tell can differ.
bool sites_differ(const TicketVersion *held, const TicketVersion *sent);
bool titles_agree(const TicketVersion *held, const TicketVersion *sent);
// Positive if they were created at one time, negative if not, and 0 if that cannot be told.
int dates_agree(const TicketVersion *held, const TicketVersion *sent);

// For two that have one id.
bool is_same_ticket(Arena *arena, const TicketVersion *held, const TicketVersion *sent);
// For two whose ids differ.
bool is_moved_ticket(const TicketVersion *held, const TicketVersion *sent);
