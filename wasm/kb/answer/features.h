// kb/answer/features.h: what is noted of a sentence, and what each note weighs. The sum of its
// weights is the log-odds that the sentence tells the answer.
#pragma once
#include <stdint.h>

// X(name, prior, weight). docs/answers.md says where the prior is from, and
// tests/relevance/fit-answers.js writes the weight.
// Those with phrases in cue_phrases.c come first.
// clang-format off
#define ANSWER_FEATURES(X)                                                                         \
    X(FIXED, 2.6F, 2.30F)                       /* "fixed in", "the fix is" */                     \
    X(RELEASED, 1.8F, 1.77F)                    /* "available in 2.1" */                           \
    X(MERGED, 0.3F, 0.32F)                                                                         \
    X(CHANGE, 3.0F, 2.69F)                      /* A pull request or commit. */                    \
    X(CAUSE, 2.4F, 2.16F)                       /* "the problem was" */                            \
    X(REASON, 1.0F, 1.12F)                      /* "because" */                                    \
    X(WORKAROUND, 2.8F, 2.80F)                                                                     \
    X(SOLUTION, 2.4F, 1.98F)                    /* "did the trick" */                              \
    X(WORKS, 1.4F, 1.67F)                       /* "works if" */                                   \
    X(ADVICE, 1.6F, 1.11F)                      /* "you need to" */                                \
    X(UPGRADE, 0.8F, 0.94F)                                                                        \
    X(NO_BUG, 2.0F, 1.48F)                      /* "by design", "not supported" */                 \
    X(EDIT, 0.7F, 0.83F)                        /* "removed", "now returns" */                     \
    X(PROPOSAL, 0.0F, -0.11F)                   /* "we should" */                                  \
    X(DUPLICATE, 2.2F, 2.13F)                   /* "duplicate of #4" */                            \
    X(HEDGE, -0.4F, -0.52F)                     /* "I think", and every guess. */                  \
    X(GUESS, -0.4F, -0.52F)                     /* "maybe" */                                      \
    X(PROMISE, -1.5F, -1.49F)                   /* "I will push a fix" */                          \
    X(ATTEMPT, -0.5F, -0.45F)                   /* "I tried", "restarted" */                       \
    X(SETBACK, -1.0F, -0.86F)                   /* "still fails", "did not work" */                \
    X(FAILED, -3.0F, -3.00F)                    /* "did not help" */                               \
    X(VERIFIED, -1.6F, -1.53F)                                                                     \
    X(CLOSING, -0.6F, -0.53F)                                                                      \
    X(COURTESY, -0.8F, -0.73F)                                                                     \
    X(ACKNOWLEDGES, 0.0F, 0.04F)                /* "that worked" */                                \
    X(NO_REPRO, -1.4F, -1.39F)                                                                     \
    X(SYMPTOM, -1.0F, -0.81F)                   /* "same here" */                                  \
    X(REQUEST, -1.8F, -1.76F)                   /* "please attach" */                              \
    X(PROCESS, -1.4F, -1.49F)                   /* "assigning", "will look" */                     \
    X(BOILERPLATE, -3.0F, -3.00F)               /* "due to inactivity" */                          \
    X(ANSWER_TITLE, 0.0F, -0.21F)               /* "Workaround:" */                                \
    X(REPORT_TITLE, -2.0F, -1.96F)              /* "Steps to reproduce" */                         \
    X(QUESTION, -1.6F, -1.20F)                                                                     \
    X(PERSONAL, -0.4F, -0.31F)                  /* "I", "my" */                                    \
    X(LITERAL, 0.4F, 0.85F)                     /* It names code. */                               \
    X(REFERENCE, 0.2F, 0.50F)                   /* It names a ticket or a page. */                 \
    X(ON_TOPIC, 0.4F, 0.62F)                    /* It shares words with the summary. */            \
    X(SHORT, -1.0F, -1.41F)                                                                        \
    X(LONG, 0.4F, 0.39F)                                                                           \
    X(CODE, -1.0F, -0.85F)                                                                         \
    X(ALWAYS, -3.2F, -3.24F)                                                                       \
    X(IN_DESCRIPTION, -1.2F, -1.25F)                                                               \
    X(ONLY_TEXT, 0.8F, 0.80F)                   /* Of a fixed ticket without comments. */          \
    X(IN_ANSWER_SECTION, 3.6F, 3.21F)                                                              \
    X(IN_REPORT_SECTION, -0.8F, -0.61F)                                                            \
    X(OPENS_COMMENT, 0.4F, 0.62F)                                                                  \
    X(DEEP_IN_COMMENT, -0.4F, -1.06F)                                                              \
    X(AFTER_ANSWER, 0.6F, 0.53F)                /* The sentence before has a strong cue. */        \
    X(COMMENT_ANSWERS, 0.5F, 0.35F)             /* Another sentence has one. */                    \
    X(COMMENT_LINKS_CHANGE, 0.3F, 0.67F)                                                           \
    X(COMMENT_VERIFIES, -0.8F, -0.93F)                                                             \
    X(COMMENT_CANNOT_REPRODUCE, -0.6F, -0.67F)                                                     \
    X(COMMENT_ASKS, -0.5F, -0.51F)                                                                 \
    X(BY_REPORTER, -0.2F, -0.21F)                                                                  \
    X(THANKED, 0.6F, 0.55F)                     /* The reporter's thanks follow. */                \
    X(ACKNOWLEDGED, 2.0F, 1.89F)                /* "That worked" follows. */                       \
    X(FIRST_REPLY, 0.8F, 0.46F)                 /* The first to tell the reporter anything. */     \
    X(BY_MEMBER, 0.4F, 0.23F)                   /* And not the reporter. */                        \
    X(AT_RESOLUTION, 0.8F, 0.63F)               /* Written as the ticket was resolved. */          \
    X(LAST_WORD, 0.6F, 0.55F)                   /* The last comment with substance. */             \
    X(LAST_WORD_ON_DECLINED, 1.2F, 0.65F)       /* The same where no fix was made. */              \
    X(LAST_WORD_ON_FORGE, 1.2F, 1.14F)          /* The same, if it closed an issue. */             \
    X(IN_DISCUSSION, -0.5F, -0.43F)             /* One of many comments, and not the last. */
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
