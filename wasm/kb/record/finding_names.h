// kb/record/finding_names.h: the columns and custom fields that tell a cause, a fix or a
// workaround. An import fills a record's fields by these names, and an answer quotes custom fields
// by them.
#pragma once
#include "base/str.h"

typedef enum { FINDING_NONE, FINDING_WORKAROUND, FINDING_CAUSE, FINDING_FIX } FindingKind;

FindingKind finding_named(Str name);

// The titles of what is planned after an incident, as base/folded_words.h takes them.
#define FOLLOW_UP_TITLES                                                                           \
    "action item*|action point*|action plan|actionables|corrective|preventive|preventative|"       \
    "prevent*|follow up*|followup*|next steps|future work|going forward|moving forward|"           \
    "recommendation*|remediation items|repair items|to do|todo*|long term|what were doing|"        \
    "what we are doing|what were changing|what we will|happen again|happening again|"              \
    "improvements|countermeasure*|massnahmen|maßnahmen|acciones|acoes|*再発防止*|*改进*"

// Whether a value, such as "N/A" or "yes", tells nothing.
bool finding_is_placeholder(Str text);

// INNER in "HEAD (INNER)". Without brackets, all of it is the head.
Str name_bracketed(Str name, Str *head);

// Whether the name has the form "Custom field (NAME)".
bool name_is_custom_field(Str name);
