#include "base/hash.h"

#include "base/bytes.h"

uint64_t hash_bytes(Str bytes, uint64_t seed) {
    const uint64_t golden = 0x9E3779B97F4A7C15ULL;
    uint64_t state = seed + (bytes.len + 1) * golden;
    size_t words = bytes.len / 8;
    for (size_t i = 0; i < words; i++) {
        state = (state ^ load_u64(bytes.ptr, i)) * golden;
        state ^= state >> 29;
    }
    uint64_t tail = 0;
    for (size_t i = words * 8; i < bytes.len; i++) tail = tail << 8 | (unsigned char)bytes.ptr[i];
    return hash_mix(state ^ tail);
}
