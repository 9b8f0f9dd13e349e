/* Inversions that keep two rows, each with remainder = cofactor * a in the field. */
#include "field.h"

typedef struct {
    element remainder, cofactor;
    unsigned length; /* of the remainder, where a method keeps it */
} row;

static void begin(row *u, row *v, const word *a)
{
    memcpy(u->remainder, a, sizeof(element));
    memset(u->cofactor, 0, sizeof(element));
    u->cofactor[0] = 1;
    memcpy(v->remainder, gf_modulus, sizeof(element));
    memset(v->cofactor, 0, sizeof(element));
}

static void exchange(row **u, row **v)
{
    row *const first = *u;
    *u = *v;
    *v = first;
}

static void add_shifted(row *u, const row *v, unsigned shift)
{
    poly_add_shifted(u->remainder, v->remainder, shift);
    poly_add_shifted(u->cofactor, v->cofactor, shift);
}

/* Euclid's algorithm, which searches for both degrees in every round. */
void gf_invert_eea(word *result, const word *a)
{
    row rows[2], *u = rows, *v = rows + 1;
    begin(u, v, a);
    while ((u->length = poly_length(u->remainder, WORDS)) > 1) {
        v->length = poly_length(v->remainder, WORDS);
        if (u->length < v->length) {
            exchange(&u, &v);
        }
        add_shifted(u, v, u->length - v->length);
    }
    memcpy(result, u->cofactor, sizeof(element));
}

/* Searches only for the degree that changed, and starts where it was. */
void gf_invert_optimised_eea(word *result, const word *a)
{
    row rows[2], *u = rows, *v = rows + 1;
    begin(u, v, a);
    u->length = poly_length_fast(a, WORDS);
    v->length = DEGREE + 1;
    while (u->length > 1) {
        if (u->length < v->length) {
            exchange(&u, &v);
        }
        add_shifted(u, v, u->length - v->length);
        u->length = poly_length_fast(u->remainder, (word_count)((u->length - 1) / WORD_BITS + 1));
    }
    memcpy(result, u->cofactor, sizeof(element));
}

static bool is_below(const word *a, const word *b)
{
    word_count i = WORDS - 1;
    while (i && a[i] == b[i]) {
        i--;
    }
    return a[i] < b[i];
}

/* The modified almost-inverse algorithm clears bits from the right. Comparing the remainders as
 * integers serves for comparing their degrees. */
void gf_invert_maia(word *result, const word *a)
{
    row rows[2], *u = rows, *v = rows + 1;
    begin(u, v, a);
    for (;;) {
        while (!(u->remainder[0] & 1U)) {
            poly_shift_right(u->remainder);
            if (u->cofactor[0] & 1U) {
                poly_accumulate(u->cofactor, gf_modulus);
            }
            poly_shift_right(u->cofactor);
        }
        if (poly_equals_word(u->remainder, 1)) {
            break;
        }
        if (is_below(u->remainder, v->remainder)) {
            exchange(&u, &v);
        }
        poly_accumulate(u->remainder, v->remainder);
        poly_accumulate(u->cofactor, v->cofactor);
    }
    memcpy(result, u->cofactor, sizeof(element));
}
