// search/index/merge.h: several segments to one, without their dead documents, as a stream.
#pragma once
#include "search/index/segment_writer.h"

// Of each input's blocks it needs only the fixed ones to last, and the one that it read last. A
// term that only dead documents held leaves no trace.
// Fails with STATUS_TOO_LONG past SEGMENT_MAX_DOCUMENTS, or as reading a segment or the sink does.
Status segments_merge(Arena *arena, const Segment *segments, size_t count, BlockSink sink);
