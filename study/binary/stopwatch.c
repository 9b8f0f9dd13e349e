/* A host program: stopwatch OPERATION [MILLISECONDS]. It runs the cases on its input, and writes
 * them back with their results. Then follows a double: the CPU time of a pass over them all, in ns.
 * Given MILLISECONDS, it is the least of the samples taken for that long. */
#define _POSIX_C_SOURCE 199309L /* NOLINT: the standard's own name */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "operations.h"

#define MOST_CASES 256
#define FEWEST_SAMPLES 7
/* Long against a reading of the clock, and short enough that some samples run undisturbed. */
#define SAMPLE_NANOSECONDS 1e6

static study_case cases[MOST_CASES];

static double cpu_nanoseconds(void)
{
    struct timespec now;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) != 0) {
        exit(EXIT_FAILURE);
    }
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double time_passes(uint8_t operation, size_t count, size_t passes)
{
    const double start = cpu_nanoseconds();
    while (passes--) {
        for (size_t i = 0; i < count; i++) {
            study_operate(operation, &cases[i]);
        }
    }
    return cpu_nanoseconds() - start;
}

static double least_time(uint8_t operation, size_t count, double milliseconds)
{
    size_t passes = 1;
    while (time_passes(operation, count, passes) < SAMPLE_NANOSECONDS) {
        passes *= 2;
    }
    const double end = cpu_nanoseconds() + milliseconds * 1e6;
    double least = HUGE_VAL;
    for (unsigned taken = 0; taken < FEWEST_SAMPLES || cpu_nanoseconds() < end; taken++) {
        const double sample = time_passes(operation, count, passes);
        least = sample < least ? sample : least;
    }
    return least / (double)passes;
}

int main(int argc, char **argv)
{
    const size_t count = fread(cases, sizeof *cases, MOST_CASES, stdin);
    if (argc < 2 || count == 0 || getchar() != EOF) {
        return EXIT_FAILURE;
    }
    const uint8_t operation = (uint8_t)strtoul(argv[1], NULL, 10);
    const double pass = argc > 2 ? least_time(operation, count, strtod(argv[2], NULL))
                                 : time_passes(operation, count, 1);
    const bool written = fwrite(cases, sizeof *cases, count, stdout) == count &&
                         fwrite(&pass, sizeof pass, 1, stdout) == 1;
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
