#include "search/text/words.h"

#include "base/hash.h"
#include "search/text/stem.h"

static const char classic_stop_words[] =
    "a an and are as at be been but by for from had has have her his in into is it its my no not "
    "of on or our so than that the their then this to was we were with";

static const char more_stop_words[] =
    "about also am any because being both can could did do does doing each he here him how i if "
    "just me nor she should some such them there these they those too us very what when where "
    "which while who whom why will would you your";

static const char generic_words[] =
    "agent ai assistant model system application app software program user customer team people "
    "error fail failure issue problem bug incident exception wrong broke broken break bad happen "
    "occur cause result fix work thing something anything nothing everything someone anyone "
    "get got make made use go went gone come came take took give gave put see saw seen say said "
    "tell told know knew think want need try keep kept let look seem find found help please ask "
    "good best better great new old big small long short many much more most less few other "
    "another same different own only even still again ever never always now today yesterday time "
    "day week month year way first last next one two three all every none yes cannot dont doesnt "
    "didnt isnt wasnt wont cant after before during over under up down out off through between "
    "without within since until around like well really actually instead however though case";

enum { CLASSIC_STOP = 1, STOP = 2, GENERIC = 4, SLOTS = 1024, LONGEST_WORD = 15 };

// Keyed by a 64-bit hash alone: a collision with one of 300 words is too unlikely to matter.
static struct Slot {
    uint64_t hash;
    unsigned kinds;
} slots[SLOTS];

static struct Slot *slot_of(Str word) {
    uint64_t hash = hash_bytes(word, 0);
    size_t at = (size_t)hash;
    while (slots[at % SLOTS].kinds && slots[at % SLOTS].hash != hash) at++;
    return &slots[at % SLOTS];
}

static void learn(const char *words, unsigned kinds) {
    for (Str rest = str_from(words); rest.len;) {
        Str word = str_head(str_cut(&rest, ' '), LONGEST_WORD);
        char stem[LONGEST_WORD];
        if (kinds >= GENERIC) {
            word = (Str){stem, stem_word(memcpy(stem, word.ptr, word.len), word.len)};
        }
        struct Slot *slot = slot_of(word);
        slot->hash = hash_bytes(word, 0);
        slot->kinds |= kinds;
    }
}

static bool is_of_kind(Str word, unsigned kind) {
    static bool learnt;
    if (!learnt) {
        learn(classic_stop_words, CLASSIC_STOP | STOP);
        learn(more_stop_words, STOP);
        learn(generic_words, GENERIC);
        learnt = true;
    }
    return word.len <= LONGEST_WORD && (slot_of(word)->kinds & kind);
}

bool word_is_classic_stop(Str word) { return is_of_kind(word, CLASSIC_STOP); }
bool word_is_stop(Str word) { return is_of_kind(word, STOP); }
bool word_is_generic(Str stem) { return is_of_kind(stem, GENERIC); }
