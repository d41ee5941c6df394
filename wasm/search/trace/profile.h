// search/trace/profile.h: a trace reduced to hashes, which are quick to compare and are stored in
// the index.
#pragma once
#include "base/bytes.h"
#include "search/trace/failure_key.h"
#include "search/trace/trace.h"

enum { PROFILE_FRAMES = 48 };

// A hash is 0 where the frame does not tell.
typedef struct {
    uint32_t id;             // Of the scope and the function.
    uint32_t name, function; // In lower case, as a person would list them.
    uint32_t vendor;
    // Native code without symbols is known by its binary, and by its place within a page of memory,
    // which stays the same wherever one build is loaded.
    uint32_t binary, site;
    uint8_t code;
    bool is_entry;
} FrameKey;

// What a frame is indexed and counted by.
static inline uint32_t frame_key_term(const FrameKey *key) {
    return key->id ? key->id : key->binary ? key->binary : key->site;
}

typedef struct {
    Language language; // LANGUAGE_NONE for a signature that was written as a list.
    uint32_t type, kind;
    uint32_t message;   // Without the words that hold numbers or paths.
    FailureKey failure; // For LANGUAGE_LOG. Its subject and its error are indexed as frames.
    uint32_t count;
    FrameKey frames[PROFILE_FRAMES]; // Innermost first. A recursion counts once.
} TraceProfile;

typedef VEC(TraceProfile) TraceProfiles;

// What a document says about traces. It is borrowed, and read only when needed.
typedef struct {
    Str title;      // A paste that was split in two begins here, and goes on in the first text.
    StrList texts;  // Any may hold traces.
    Str type, list; // A signature as a person writes it: "KeyError", "tally.total > jobs.nightly".
} TraceSources;

TraceProfiles profiles_of_traces(Arena *arena, Traces traces);
void profiles_add_failures(Arena *arena, Failures failures, TraceProfiles *profiles);
// Of its traces and its logs' failures. Also sets `*found` to the traces that were read.
TraceProfiles profiles_and_traces(Arena *arena, const TraceSources *sources, Traces *found);

// As many of the first as are worth a stored row. The bytes are the same on every host.
Str profiles_pack(Arena *arena, TraceProfiles profiles);
// False at the end of `packed`, or if it is not sound.
bool profiles_take(Reader *packed, TraceProfile *profile);
