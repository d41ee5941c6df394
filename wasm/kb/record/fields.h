// kb/record/fields.h: the fields of a record. Parsing, merging, schemas, indexing and export follow
// this.
#pragma once
#include "base/json.h"
#include "search/text/document.h"

typedef enum {
    KIND_TEXT,
    KIND_LIST,     // Of strings.
    KIND_FRACTION, // 0 to 1.
    KIND_INTEGER,
    KIND_HOURS,
    KIND_TIME, // Seconds since 1970.
    KIND_OBJECT,
} FieldKind;

enum { UNSEARCHED = -1 };
enum { FACET_VERDICT = FACET_FREE, FACET_DEFECT, FACET_COMPONENT, FACET_PRODUCT, FACET_ERROR };
// See paths.h and change_names.h.
enum { FACET_PATH = FACET_ERROR + 1, FACET_PATH_END, FACET_CHANGE };

// `S` stands between them: "|" for a word list, or a space for a sentence.
#define VERDICTS(S)                                                                                \
    "code_fix" S "config_change" S "infra" S "dependency" S "data_issue" S "user_error" S          \
    "duplicate" S "wontfix" S "needs_info" S "not_a_bug"
// Those that say that something was found, and put right.
#define FIXED_VERDICTS "code_fix|config_change|infra|dependency|data_issue"
#define DEFECT_TYPES                                                                               \
    "null_pointer class_cast arithmetic concurrent_modification number_format parse_error "        \
    "resource_leak timeout connection_failure auth_failure permission_denied missing_table "       \
    "schema_mismatch config_invalid thread_pool memory other"

// X(constant, JSON key, kind, field of the index, facet or 0, hint for a model), in wire order.
// A change to what is indexed must raise RECORD_DOCUMENT_VERSION.
// clang-format off
#define RECORD_FIELDS(X)                                                                           \
    X(TICKET_ID, "ticket_id", TEXT, INDEX_ID, FACET_ID, "Such as OPS-123.")                         \
    X(RECORD_ID, "record_id", TEXT, UNSEARCHED, FACET_ID, "")                                      \
    X(SUMMARY, "summary", TEXT, INDEX_TITLE, 0, "The symptom, in one line.")                        \
    X(DESCRIPTION, "description", TEXT, INDEX_BODY, 0, "The report, with any stack trace.")         \
    X(PRODUCT, "product", TEXT, INDEX_BODY, FACET_PRODUCT, "")                                      \
    X(COMPONENT, "component", TEXT, INDEX_BODY, FACET_COMPONENT, "")                                \
    X(VERSION, "version", TEXT, UNSEARCHED, 0, "")                                                 \
    X(ENVIRONMENT, "environment", TEXT, UNSEARCHED, 0, "")                                         \
    X(REPORTER, "reporter", TEXT, UNSEARCHED, 0, "")                                               \
    X(PRIORITY, "priority", TEXT, UNSEARCHED, 0, "Critical, High, Medium or Low.")                 \
    X(LABELS, "labels", LIST, INDEX_TAGS, 0, "")                                                    \
    X(ROOT_CAUSE, "root_cause", TEXT, INDEX_BODY, 0, "")                                            \
    X(VERDICT, "verdict", TEXT, INDEX_BODY, FACET_VERDICT, "One of: " VERDICTS(" "))                     \
    X(DEFECT_TYPE, "defect_type", TEXT, INDEX_BODY, FACET_DEFECT, "Such as: " DEFECT_TYPES)         \
    X(SEVERITY_ASSESSED, "severity_assessed", TEXT, UNSEARCHED, 0, "")                             \
    X(CONFIDENCE, "confidence", FRACTION, UNSEARCHED, 0, "From 0 to 1.")                           \
    X(AFFECTED_CLASS, "affected_class", TEXT, INDEX_TITLE, 0, "")                                   \
    X(AFFECTED_METHOD, "affected_method", TEXT, INDEX_BODY, 0, "")                                  \
    X(AFFECTED_FILE, "affected_file", TEXT, INDEX_EXTRA, 0, "")                                     \
    X(AFFECTED_LINE, "affected_line", INTEGER, UNSEARCHED, 0, "")                                  \
    X(ERROR_TYPE, "error_type", TEXT, INDEX_TITLE, FACET_ERROR, "The exception's class.")           \
    X(ERROR_MESSAGE, "error_message", TEXT, INDEX_BODY, 0, "")                                      \
    X(ERROR_CODE, "error_code", TEXT, INDEX_TITLE, 0, "")                                           \
    X(SIGNATURE, "stack_trace_signature", TEXT, INDEX_BODY, 0, "Top frames: A.read > B.run")        \
    X(FIX_DESCRIPTION, "fix_description", TEXT, INDEX_BODY, 0, "")                                  \
    X(FIX_TYPE, "fix_type", TEXT, UNSEARCHED, 0, "Such as code_change.")                           \
    X(PR_LINK, "pr_link", TEXT, UNSEARCHED, 0, "")                                                 \
    X(PR_STATUS, "pr_status", TEXT, UNSEARCHED, 0, "open, merged or closed.")                      \
    X(COMMIT_HASH, "commit_hash", TEXT, INDEX_ID, 0, "")                                            \
    X(BRANCH, "branch", TEXT, UNSEARCHED, 0, "")                                                   \
    X(FILES_CHANGED, "files_changed", LIST, INDEX_EXTRA, 0, "")                                     \
    X(CONFLUENCE_PAGE_IDS, "confluence_page_ids", LIST, UNSEARCHED, 0, "")                         \
    X(RELATED_TICKETS, "related_tickets", LIST, INDEX_ID, 0, "")                                    \
    X(LOG_QUERY_USED, "log_query_used", TEXT, UNSEARCHED, 0, "")                                   \
    X(LOG_CHUNKS_REFERENCED, "log_chunks_referenced", LIST, UNSEARCHED, 0, "")                     \
    X(CREATED_AT, "created_at", TIME, UNSEARCHED, 0, "Epoch seconds.")                             \
    X(RESOLVED_AT, "resolved_at", TIME, UNSEARCHED, 0, "Epoch seconds.")                           \
    X(RESOLUTION_TIME_HOURS, "resolution_time_hours", HOURS, UNSEARCHED, 0, "")                    \
    X(UPDATED_AT, "updated_at", TIME, UNSEARCHED, 0, "")                                           \
    X(ANALYST, "analyst", TEXT, UNSEARCHED, 0, "")                                                 \
    X(MODEL_USED, "model_used", TEXT, UNSEARCHED, 0, "")                                           \
    X(PIPELINE_VERSION, "pipeline_version", TEXT, UNSEARCHED, 0, "")                               \
    X(TAGS, "tags", LIST, INDEX_TAGS, 0, "")                                                        \
    X(CUSTOM_FIELDS, "custom_fields", OBJECT, UNSEARCHED, 0, "Anything else. It merges by key.")
// clang-format on

#define AS_FIELD_ID(constant, key, kind, field, facet, hint) FIELD_##constant,
typedef enum { RECORD_FIELDS(AS_FIELD_ID) FIELD_COUNT } FieldId;

typedef struct {
    Str key;
    FieldKind kind;
    int field;
    uint8_t facet;
    const char *hint;
} FieldSpec;

extern const FieldSpec record_fields[FIELD_COUNT];

// FIELD_COUNT for an unknown key.
FieldId field_named(Str key);

// The server sets these, whatever a tool is sent.
static inline bool field_is_servers(FieldId field) {
    return field == FIELD_RECORD_ID || field == FIELD_UPDATED_AT;
}

Json field_default(FieldId field);

// The JSON Schema properties of the fields that a caller may set.
Json fields_schema(Arena *arena);
