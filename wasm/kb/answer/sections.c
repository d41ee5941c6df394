#include "kb/answer/sections.h"

enum {
    SECTION_SENTENCES = 5, // How far a title such as "Workaround" reaches.
    TITLE_WORDS = 4,
};

static bool is_title(const Quotable *candidate) {
    Str text = candidate->sentence.text;
    if (!candidate->sentence.starts_line || candidate->sentence.is_code) return false;
    return candidate->cues.features & (HAS(ANSWER_TITLE) | HAS(REPORT_TITLE)) ||
           str_starts_with(text, STR("##")) ||
           (text.len > 2 && text.ptr[0] == 'h' && ascii_is_digit(text.ptr[1]) &&
            text.ptr[2] == '.');
}

bool sections_is_bare_title(const Quotable *candidate) {
    FeatureSet content = HAS(LITERAL) | HAS(CHANGE) | HAS(REFERENCE);
    Str after_colon = candidate->sentence.text;
    str_cut(&after_colon, ':');
    return is_title(candidate) && !(candidate->cues.features & content) &&
           candidate->cues.words <= TITLE_WORDS && cues_read(after_colon).words < 2;
}

void sections_mark(Quotable *items, size_t count) {
    FeatureSet section = 0;
    size_t reach = 0;
    for (size_t i = 0; i < count; i++) {
        FeatureSet *features = &items[i].cues.features;
        if (!items[i].sentence.starts_line) *features &= ~(HAS(ANSWER_TITLE) | HAS(REPORT_TITLE));
        if (is_title(&items[i])) {
            section = *features & HAS(ANSWER_TITLE)   ? HAS(IN_ANSWER_SECTION)
                      : *features & HAS(REPORT_TITLE) ? HAS(IN_REPORT_SECTION)
                                                      : 0;
            reach = 0;
        } else if (section == HAS(IN_ANSWER_SECTION)) {
            // Prose in a new paragraph ends the section, once that has said something.
            bool moves_on = items[i].sentence.starts_paragraph && !items[i].sentence.is_code &&
                            ascii_is_letter(items[i].sentence.text.ptr[0]) && reach > 0;
            if (moves_on || reach == SECTION_SENTENCES) section = 0;
        }
        reach += !sections_is_bare_title(&items[i]);
        *features |= section;
        // A command needs no words around it there.
        if (section == HAS(IN_ANSWER_SECTION) && *features & HAS(LITERAL)) *features &= ~HAS(SHORT);
    }
}
