// kb/vectors/clustering.h: the maintenance that gives a large knowledge base's vectors clusters.
//
// A million binary vectors outgrow the cache, so a search reads only the nearest clusters. A filter
// that keeps under half of the records scans those instead, which is slower but misses nothing.
//
// The last span of keys is still growing, and gets none. Both functions take opened vectors.
#pragma once
#include "kb/store/context.h"

bool clustering_is_due(const Transaction *txn);
// Clusters one span.
Status clustering_step(Transaction *txn);
