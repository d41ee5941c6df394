// kb/answer/features.h: what is noted of a sentence, and what each note weighs. The sum of its
// weights is the log-odds that the sentence tells the answer.
#pragma once
#include <stdint.h>

// X(name, prior, weight). docs/answers.md says where the prior is from, and
// tests/relevance/fit-answers.js writes the weight.
// Those with phrases in cue_phrases.c come first.
// clang-format off
#define ANSWER_FEATURES(X)                                                                         \
    X(FIXED, 2.8F, 2.48F)                       /* "fixed in", "the fix is" */                     \
    X(RELEASED, 1.6F, 1.61F)                    /* "available in 2.1" */                           \
    X(MERGED, 0.1F, 0.22F)                                                                         \
    X(CHANGE, 2.9F, 2.93F)                      /* A pull request or commit. */                    \
    X(CAUSE, 2.2F, 1.90F)                       /* "the problem was" */                            \
    X(REASON, 0.3F, 0.91F)                      /* "because" */                                    \
    X(WORKAROUND, 3.0F, 2.96F)                                                                     \
    X(SOLUTION, 2.1F, 1.89F)                    /* "did the trick" */                              \
    X(WORKS, 1.4F, 1.82F)                       /* "works if" */                                   \
    X(ADVICE, 0.9F, 1.06F)                      /* "you need to" */                                \
    X(UPGRADE, 0.8F, 0.98F)                                                                        \
    X(NO_BUG, 1.4F, 1.18F)                      /* "by design", "not supported" */                 \
    X(EDIT, 0.2F, 0.71F)                        /* "removed", "now returns" */                     \
    X(PROPOSAL, 0.0F, -0.28F)                   /* "we should" */                                  \
    X(DUPLICATE, 2.3F, 2.05F)                   /* "duplicate of #4" */                            \
    X(HEDGE, -0.5F, -0.66F)                     /* "I think", and every guess. */                  \
    X(GUESS, -0.2F, -0.29F)                     /* "maybe" */                                      \
    X(PROMISE, -2.0F, -1.97F)                   /* "I will push a fix" */                          \
    X(ATTEMPT, -0.3F, -0.31F)                   /* "I tried", "restarted" */                       \
    X(SETBACK, -0.8F, -0.62F)                   /* "still fails", "did not work" */                \
    X(FAILED, -3.0F, -3.00F)                    /* "did not help" */                               \
    X(VERIFIED, -1.6F, -1.51F)                                                                     \
    X(CLOSING, -0.3F, -0.49F)                                                                      \
    X(COURTESY, -0.6F, -0.40F)                                                                     \
    X(ACKNOWLEDGES, 0.0F, 0.03F)                /* "that worked" */                                \
    X(NO_REPRO, -1.4F, -1.49F)                                                                     \
    X(SYMPTOM, -0.6F, -0.32F)                   /* "same here" */                                  \
    X(REQUEST, -1.9F, -1.85F)                   /* "please attach" */                              \
    X(PROCESS, -1.2F, -1.41F)                   /* "assigning", "will look" */                     \
    X(BOILERPLATE, -3.0F, -3.00F)               /* "due to inactivity" */                          \
    X(ANSWER_TITLE, 0.0F, -0.38F)               /* "Workaround:" */                                \
    X(REPORT_TITLE, -2.0F, -1.90F)              /* "Steps to reproduce" */                         \
    X(QUESTION, -1.7F, -1.29F)                                                                     \
    X(PERSONAL, -0.5F, -0.44F)                  /* "I", "my" */                                    \
    X(LITERAL, 0.8F, 0.95F)                     /* It names code. */                               \
    X(REFERENCE, 0.5F, 0.56F)                   /* It names a ticket or a page. */                 \
    X(IN_PASSING, -0.9F, -1.17F)                /* A long one names a change, and no fix. */       \
    X(SHORT, -1.1F, -1.84F)                                                                        \
    X(LONG, 0.6F, 0.62F)                                                                           \
    X(CODE, -1.0F, -0.73F)                                                                         \
    X(ALWAYS, -2.9F, -3.04F)                                                                       \
    X(IN_DESCRIPTION, -1.2F, -1.49F)                                                               \
    X(ONLY_TEXT, 0.8F, 0.80F)                   /* Of a fixed ticket without comments. */          \
    X(IN_ANSWER_SECTION, 4.4F, 3.60F)                                                              \
    X(IN_REPORT_SECTION, -0.9F, -0.58F)                                                            \
    X(OPENS_COMMENT, 1.1F, 0.65F)                                                                  \
    X(DEEP_IN_COMMENT, -0.7F, -1.09F)                                                              \
    X(AFTER_ANSWER, 0.7F, 0.54F)                /* The sentence before has a strong cue. */        \
    X(COMMENT_ANSWERS, 0.9F, 0.74F)             /* Another sentence has one. */                    \
    X(COMMENT_LINKS_CHANGE, 0.1F, 0.80F)                                                           \
    X(COMMENT_VERIFIES, -1.0F, -1.21F)                                                             \
    X(COMMENT_CANNOT_REPRODUCE, -0.6F, -0.60F)                                                     \
    X(COMMENT_ASKS, -0.6F, -0.60F)                                                                 \
    X(BY_REPORTER, -0.2F, -0.45F)                                                                  \
    X(THANKED, 0.5F, 0.39F)                     /* The reporter's thanks follow. */                \
    X(ACKNOWLEDGED, 2.0F, 1.81F)                /* "That worked" follows. */                       \
    X(ONLY_REPLY, 0.0F, 0.34F)                  /* Nobody else told the reporter anything. */      \
    X(AT_RESOLUTION, 0.8F, 0.51F)               /* Written as the ticket was resolved. */          \
    X(LAST_WORD, 0.1F, 0.41F)                   /* The last comment with substance. */             \
    X(LAST_WORD_ON_DECLINED, 1.0F, 0.33F)       /* The same where no fix was made. */              \
    X(LAST_WORD_ON_FORGE, 0.8F, 0.94F)          /* The same, if it closed an issue. */             \
    X(IN_DISCUSSION, -0.5F, -0.13F)             /* One of many comments, and not the last. */
// clang-format on

#define AS_FEATURE(name, prior, weight) FEATURE_##name,
typedef enum { ANSWER_FEATURES(AS_FEATURE) FEATURE_COUNT } Feature;

// A set of them.
typedef uint64_t FeatureSet;
#define HAS(name) ((FeatureSet)1 << FEATURE_##name)

// Cues that tell an answer by themselves, those that may, those of something to do, and those of
// a ticket's other traffic.
#define STRONG_CUES                                                                                \
    (HAS(FIXED) | HAS(RELEASED) | HAS(CAUSE) | HAS(WORKAROUND) | HAS(SOLUTION) | HAS(NO_BUG))
#define ANSWER_CUES                                                                                \
    (STRONG_CUES | HAS(CHANGE) | HAS(REASON) | HAS(WORKS) | HAS(ADVICE) | HAS(UPGRADE) |           \
     HAS(DUPLICATE))
#define STEP_CUES (HAS(WORKAROUND) | HAS(SOLUTION) | HAS(ADVICE) | HAS(UPGRADE) | HAS(WORKS))
#define TRAFFIC_CUES                                                                               \
    (HAS(VERIFIED) | HAS(CLOSING) | HAS(COURTESY) | HAS(NO_REPRO) | HAS(SYMPTOM) | HAS(REQUEST) |  \
     HAS(PROCESS) | HAS(QUESTION) | HAS(SETBACK) | HAS(PROMISE))

static inline float features_score(FeatureSet features, const float *weights) {
    float score = 0;
    for (; features; features &= features - 1) score += weights[__builtin_ctzll(features)];
    return score;
}
