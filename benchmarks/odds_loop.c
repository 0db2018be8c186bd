/* The limit for simulate(): the same generator and the same way to deal, as one tight C loop.
 * odds.py compiles this at -O2 and hands it the table of hands. */
#include <stdint.h>

#define HANDS 22100
#define STRENGTH 0xFFF /* The low bits of a table entry. The hand's mask lies above them. */

typedef struct {
    uint64_t rounds, wins, ties;
} Counts;

static inline void play_one(const uint64_t *table, uint32_t word, Counts *counts)
{
    uint32_t draw = word >> 3;
    uint64_t a = table[draw / HANDS], b = table[draw % HANDS];
    uint64_t dealt = (a & b) <= STRENGTH; /* No branch, because a clash cannot be predicted. */
    counts->rounds += dealt;
    counts->wins += dealt & ((a & STRENGTH) > (b & STRENGTH));
    counts->ties += dealt & ((a & STRENGTH) == (b & STRENGTH));
}

/* Plays `rounds` rounds, or one more, from the state of an SFC64 generator. */
void play(const uint64_t *table, const uint64_t *state, uint64_t rounds, Counts *result)
{
    uint64_t x = state[0], y = state[1], z = state[2], counter = state[3];
    Counts counts = {0, 0, 0};
    while (counts.rounds < rounds) {
        uint64_t bits = x + y + counter++;
        x = y ^ (y >> 11);
        y = z + (z << 3);
        z = ((z << 24) | (z >> 40)) + bits;
        play_one(table, (uint32_t)bits, &counts);
        play_one(table, (uint32_t)(bits >> 32), &counts);
    }
    *result = counts;
}
