#include "search/trace/profile.h"

#include "base/buf.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "search/trace/exception.h"
#include "search/trace/languages.h"
#include "search/trace/plain.h"
#include "search/trace/slices.h"

enum {
    LEADING_FRAMES = 32, // Below these, only the application's own frames are kept.
    MOST_LISTED_FRAMES = 8,
    MESSAGE_WORDS = 24,
    PAGE_OFFSET_DIGITS = 3,
};

static uint32_t hash_of(Str text, uint32_t seed) {
    return text.len ? (uint32_t)hash_bytes(text, seed) | 1 : 0;
}

static uint32_t hash_of_lower(Str text, uint32_t seed) {
    char lower[128];
    text = str_head(text, sizeof lower);
    for (size_t i = 0; i < text.len; i++) lower[i] = ascii_lower(text.ptr[i]);
    return hash_of((Str){lower, text.len}, seed);
}

static uint32_t hash_of_message(Str message) {
    uint32_t hash = 0;
    for (size_t i = 0; i < MESSAGE_WORDS && message.len; i++) {
        Str word = before_first(take_token(&message), "}");
        if (word.len && !has_digit(word) && !contains_any(word, "/|\\|@"))
            hash = hash_of(word, hash);
    }
    return hash;
}

static FrameKey key_of(const Frame *frame) {
    FrameKey key = {.id = hash_of(frame->function, hash_of(frame->scope, 0)),
                    .name = hash_of_lower(frame->function, hash_of_lower(frame->owner, 0)),
                    .function = hash_of_lower(frame->function, 0),
                    .vendor = hash_of(frame->vendor, 0),
                    .code = (uint8_t)frame->code,
                    .is_entry = frame->is_entry};
    if (frame->language == LANGUAGE_RUST && key.id == 0) {
        key.binary = hash_of(frame->scope, 0);
        key.site = hash_of(frame->address, 0);
    }
    if (frame->language != LANGUAGE_NATIVE) return key;
    Str file = after_last(frame->path, "/");
    // With symbols, the path is a source file's.
    if (key.id == 0 || str_contains(file, STR(".so")) || !str_contains(file, STR("."))) {
        key.binary = hash_of(before_first(file, ".:"), 0);
    }
    Str address = frame->address;
    Str offset = str_skip(address, address.len - MIN(address.len, PAGE_OFFSET_DIGITS));
    if (!str_is(offset, "000")) key.site = hash_of_lower(offset, 0);
    return key;
}

static bool repeats(const TraceProfile *profile, FrameKey key) {
    for (size_t i = 0; i < profile->count; i++) {
        FrameKey earlier = profile->frames[i];
        if (earlier.id != key.id) continue;
        if (key.id || (earlier.binary == key.binary && earlier.site == key.site)) return true;
    }
    return false;
}

static TraceProfile profile_of(const Trace *trace) {
    TraceProfile profile = {.language = trace->language,
                            .type = hash_of_lower(trace->type, 0),
                            .kind = hash_of(trace->kind, 0),
                            .message = hash_of_message(trace->message)};
    for (size_t i = 0; i < trace->frames.len && profile.count < PROFILE_FRAMES; i++) {
        const Frame *frame = trace->frames.items[i];
        if (profile.count >= LEADING_FRAMES && frame->code != CODE_OWN) continue;
        FrameKey key = key_of(frame);
        if (!repeats(&profile, key)) profile.frames[profile.count++] = key;
    }
    return profile;
}

TraceProfiles profiles_of_traces(Arena *arena, Traces traces) {
    TraceProfiles profiles = {0};
    for (size_t i = 0; i < traces.len; i++)
        VEC_PUSH(arena, &profiles, profile_of(&traces.items[i]));
    return profiles;
}

void profiles_add_failures(Arena *arena, Failures failures, TraceProfiles *profiles) {
    for (size_t i = 0; i < failures.len; i++) {
        TraceProfile profile = {LANGUAGE_LOG, .failure = failure_key_of(arena, &failures.items[i])};
        const uint32_t terms[] = {profile.failure.name, profile.failure.error[0]};
        for (size_t j = 0; j < COUNT_OF(terms); j++) {
            if (terms[j])
                profile.frames[profile.count++] = (FrameKey){terms[j], .function = terms[j]};
        }
        if (profile.count) VEC_PUSH(arena, profiles, profile);
    }
}

// An item ends at " > ", " -> ", a bar, a comma, a semicolon or a line break.
static Str take_item(Str *rest) {
    Str item = before_text(before_text(before_first(*rest, "|,;\n"), STR(" >")), STR("-> "));
    Str plain = before_text(item, STR("->"));
    if (str_contains(plain, STR("."))) item = plain; // Not PHP's Cart->add.
    *rest = str_skip(*rest, item.len);
    if (!take_text(rest, STR(" >")) && !take_text(rest, STR("->"))) *rest = str_skip(*rest, 1);
    return str_trim(item);
}

static Frame listed_frame(Arena *arena, Str item) {
    take_text(&item, STR("at "));
    item = before_first(item, "( ");
    // A line number, but not Rust's or C++'s separator.
    for (size_t at = 0; at + 1 < item.len; at++) {
        if (item.ptr[at] == ':' && ascii_is_digit(item.ptr[at + 1])) item.len = at;
    }
    // <init>, <module> and <anonymous> are names, where other angle brackets hold types.
    Str special = after_last(item, ".");
    if (!str_starts_with(special, STR("<"))) special = STR("");
    Buf name = {.arena = arena};
    buf_put(&name, dotted_name(arena, item));
    buf_join(&name, ".", special);
    Frame frame = {0};
    frame_set_name(&frame, jvm_plain_name(arena, buf_str(&name)));
    return frame;
}

static TraceProfile listed_profile(Arena *arena, Str type, Str list) {
    Str announced = exception_in(type).type;
    type = announced.len ? announced : after_last(str_trim(type), ".:\\");
    TraceProfile profile = {.type = hash_of_lower(type, 0)};
    while (list.len && profile.count < MOST_LISTED_FRAMES) {
        Str item = take_item(&list);
        if (exception_in(item).type.len && !str_contains(item, STR("("))) continue;
        Frame frame = listed_frame(arena, item);
        FrameKey key = key_of(&frame);
        if (key.id && !repeats(&profile, key)) profile.frames[profile.count++] = key;
    }
    return profile;
}

static bool has_function(const TraceLines *lines, uint32_t function) {
    for (size_t i = 0; i < lines->all.len; i++) {
        const Frame *frame = lines->all.items[i].frame;
        if (frame && hash_of_lower(frame->function, 0) == function) return true;
    }
    return false;
}

static Str first_text(Arena *arena, const TraceSources *sources) {
    Buf joined = {.arena = arena};
    buf_put(&joined, sources->title);
    buf_join(&joined, "\n", sources->texts.len ? sources->texts.items[0] : STR(""));
    return buf_str(&joined);
}

TraceProfiles profiles_and_traces(Arena *arena, const TraceSources *sources, Traces *found) {
    TraceProfile listed = listed_profile(arena, sources->type, utf8_head(sources->list, 4096));
    bool stands_alone = listed.type && listed.count;
    Traces traces = {0};
    TraceProfiles failures = {0};
    for (size_t i = 0; i < MAX(sources->texts.len, 1) && traces.len < TRACES_MAX; i++) {
        Str text = i ? sources->texts.items[i] : first_text(arena, sources);
        bool may_fail = failures.len < FAILURES_MAX && failures_may_be_in(arena, text);
        bool may_trace = frames_may_be_in(text);
        if (!may_fail && !may_trace) continue;
        Str plain = plain_text(arena, text);
        if (may_fail) profiles_add_failures(arena, failures_read(arena, plain).failures, &failures);
        if (!may_trace) continue;
        TraceLines lines = trace_lines(arena, plain);
        size_t start = traces.len;
        traces_of_lines(arena, &lines, &traces);
        for (size_t j = start; j < traces.len; j++) {
            Trace *trace = &traces.items[j];
            if (trace->type.len == 0) trace->type = exception_in(sources->type).type;
        }
        // A list that was taken from a trace, perhaps from a library's or a wrapper's frames, says
        // less than that trace does.
        if (traces.len > start && has_function(&lines, listed.frames[0].function)) {
            stands_alone = false;
        }
    }
    *found = traces;
    TraceProfiles profiles = profiles_of_traces(arena, traces);
    for (size_t i = 0; i < failures.len; i++) VEC_PUSH(arena, &profiles, failures.items[i]);
    if (stands_alone) VEC_PUSH(arena, &profiles, listed);
    return profiles;
}

// The hashes of a profile and of a frame, in the order in which they are packed.
#define PROFILE_HASHES(p)                                                                          \
    &(p)->type, &(p)->kind, &(p)->message, &(p)->failure.name, &(p)->failure.owner,                \
        &(p)->failure.type
#define FRAME_HASHES(f) &(f)->id, &(f)->name, &(f)->function, &(f)->vendor, &(f)->binary, &(f)->site

// Many hashes are 0, and so take one byte.
static void put_hashes(Buf *out, const uint32_t *const *hashes, size_t count) {
    for (size_t i = 0; i < count; i++) put_varint(out, *hashes[i]);
}

static void take_hashes(Reader *in, uint32_t *const *hashes, size_t count) {
    for (size_t i = 0; i < count; i++) *hashes[i] = take_varint(in);
}

Str profiles_pack(Arena *arena, TraceProfiles profiles) {
    enum { MOST_BYTES = 256 * 1024 };
    Buf out = {.arena = arena};
    for (size_t i = 0; i < profiles.len && out.len < MOST_BYTES; i++) {
        const TraceProfile *profile = &profiles.items[i];
        const uint32_t *hashes[] = {PROFILE_HASHES(profile)};
        put_varint(&out, profile->language);
        put_varint(&out, 2 * profile->failure.kind + profile->failure.is_vague);
        put_hashes(&out, hashes, COUNT_OF(hashes));
        for (size_t j = 0; j < FAILURE_LINES; j++) put_varint(&out, profile->failure.error[j]);
        put_varint(&out, profile->count);
        for (const FrameKey *key = profile->frames; key < profile->frames + profile->count; key++) {
            const uint32_t *own[] = {FRAME_HASHES(key)};
            put_hashes(&out, own, COUNT_OF(own));
            put_varint(&out, 2U * key->code + key->is_entry);
        }
    }
    return buf_str(&out);
}

bool profiles_take(Reader *packed, TraceProfile *profile) {
    if (packed->rest.len == 0) return false;
    uint32_t language = take_varint(packed);
    uint32_t failure = take_varint(packed);
    *profile = (TraceProfile){(Language)MIN(language, LANGUAGE_LOG),
                              .failure = {(FailureKind)(failure / 2), .is_vague = failure % 2}};
    uint32_t *hashes[] = {PROFILE_HASHES(profile)};
    take_hashes(packed, hashes, COUNT_OF(hashes));
    for (size_t i = 0; i < FAILURE_LINES; i++) profile->failure.error[i] = take_varint(packed);
    profile->count = take_varint(packed);
    if (profile->count > PROFILE_FRAMES) return false;
    for (FrameKey *key = profile->frames; key < profile->frames + profile->count; key++) {
        uint32_t *own[] = {FRAME_HASHES(key)};
        take_hashes(packed, own, COUNT_OF(own));
        uint32_t kind = take_varint(packed);
        key->code = (uint8_t)MIN(kind / 2, CODE_RUNTIME);
        key->is_entry = kind % 2;
    }
    return !packed->bad;
}
