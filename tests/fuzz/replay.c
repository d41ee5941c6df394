// Runs a fuzz target on the files that it is given, so that kept inputs are tests with any
// compiler.
#include "fuzz.h"

int main(int count, char **paths) {
    static uint8_t bytes[1 << 20];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file);
        size_t size = fread(bytes, 1, sizeof bytes, file);
        (void)fclose(file);
        // An exact copy, so that the sanitizer sees a read past its end.
        uint8_t *input = malloc(MAX(size, 1));
        REQUIRE(input);
        memcpy(input, bytes, size);
        (void)fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(input, size);
        free(input);
    }
    return count < 2;
}
