// The sparse first layer, forwards and backwards. Each kernel is one flat loop with no shared
// memory, so the same source also compiles as C++ and can be tested without a GPU.
#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define KERNEL __global__ void
#define INLINE __device__ __forceinline__
#define EACH(i, count) \
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (count); i += gridDim.x * blockDim.x)
INLINE int lowest(uint64_t set) { return __ffsll(set) - 1; }
#else
#define KERNEL extern "C" void
#define INLINE static inline
#define EACH(i, count) for (int i = 0; i < (count); i++)
struct uint4 { uint32_t x, y, z, w; };
struct float4 { float x, y, z, w; };
INLINE int lowest(uint64_t set) { return __builtin_ctzll(set); }
template <class T> T atomicAdd(T *at, T value) { return (*at += value) - value; }
INLINE void atomicAdd(float4 *at, float4 v) { at->x += v.x, at->y += v.y, at->z += v.z, at->w += v.w; }
INLINE float __uint_as_float(uint32_t bits) { float f; memcpy(&f, &bits, 4); return f; }
INLINE uint32_t __float_as_uint(float f) { uint32_t bits; memcpy(&bits, &f, 4); return bits; }
#endif
#define UNROLL _Pragma("unroll")

const int MOST_INPUTS = 192;  // of one view; only composed positions have more
const int RUN = 64;           // views whose gradients one thread adds up
enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

struct alignas(16) Record {
    uint64_t occupied, pieces[2];
    int16_t score;
    uint8_t outcome, turn, rest[4];
};

KERNEL draw(const Record *pool, const int64_t *step_and_size, Record *batch, int count) {
    EACH(i, count) {
        uint64_t x = (step_and_size[0] * count + i + 1) * 0x9e3779b97f4a7c15ull;
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ull;
        x = (x ^ x >> 27) * 0x94d049bb133111ebull;
        batch[i] = pool[(x ^ x >> 31) % step_and_size[1]];
    }
}

INLINE uint64_t attacks(int piece, int from, uint64_t occupied) {
    const int8_t files[16] = {1, -1, 1, -1, 1, -1, 0, 0, 1, 2, 2, 1, -1, -2, -2, -1};
    const int8_t ranks[16] = {1, 1, -1, -1, 0, 0, 1, -1, 2, 1, -1, -2, -2, -1, 1, 2};
    int kind = piece % 6;
    int ways = kind == PAWN ? (piece < 6 ? 3 : 12) : kind == KNIGHT ? 0xff00
             : kind == BISHOP ? 0x0f : kind == ROOK ? 0xf0 : kind == QUEEN ? 0xff : 0;
    uint64_t found = 0;
    UNROLL for (int way = 0; way < 16; way++) {
        if (!(ways >> way & 1)) continue;
        int file = from % 8 + files[way], rank = from / 8 + ranks[way];
        for (; ((file | rank) & ~7) == 0; file += files[way], rank += ranks[way]) {
            uint64_t hit = occupied & 1ull << (rank * 8 + file);
            found |= hit;
            if (hit || kind <= KNIGHT) break;
        }
    }
    return found;
}

// View 2n is that of record n's side to move, and 2n + 1 the other's. A table entry of -1 is no input.
KERNEL list_inputs(const Record *records, int views, const int *placed, const int *attacked,
                   const int *paired, int merge_attackers, int *inputs, int *counts) {
    EACH(view, views) {
        Record record = records[view / 2];
        int black = record.turn ^ (view & 1), king = 0, place = 0;
        uint8_t plain[64], board[64];
        for (uint64_t left = record.occupied; left; left &= left - 1, place++) {
            int code = (place < 16 ? record.pieces[0] : record.pieces[1]) >> place % 16 * 4 & 15;
            int piece = (code & 7) - 1 + 6 * (code >> 3 ^ black);
            plain[lowest(left)] = piece;
            if (piece == KING) king = lowest(left);
        }
        int flip = (black ? 56 : 0) ^ (king & 4 ? 7 : 0), count = 0;
        int *list = inputs + (size_t)view * MOST_INPUTS;
        uint64_t occupied = 0, pawns = 0, seen[12] = {};
        for (uint64_t left = record.occupied; left; left &= left - 1) {
            int square = lowest(left) ^ flip, piece = board[square] = plain[lowest(left)];
            occupied |= 1ull << square;
            if (piece % 6 == PAWN) pawns |= 1ull << square;
            list[count++] = placed[((king ^ flip) * 12 + piece) * 64 + square];
        }
        for (uint64_t left = occupied; left; left &= left - 1) {
            int from = lowest(left), piece = board[from];
            uint64_t targets = attacks(piece, from, occupied) & ~seen[piece];
            if (merge_attackers) seen[piece] |= targets;
            for (; targets; targets &= targets - 1) {
                int to = lowest(targets), input = attacked[((piece * 64 + from) * 64 + to) * 12 + board[to]];
                if (input >= 0 && count < MOST_INPUTS) list[count++] = input;
            }
        }
        for (uint64_t rest = pawns; rest;) {
            int a = lowest(rest);
            rest &= rest - 1;
            uint64_t near = 0x0101010101010101ull * (7 << a % 8 >> 1 & 255);
            for (uint64_t others = rest & near; others && count < MOST_INPUTS; others &= others - 1) {
                int b = lowest(others);
                list[count++] = paired[(board[a] / 6 * 64 + a) * 128 + board[b] / 6 * 64 + b];
            }
        }
        counts[view] = count;
    }
}

// A thread sums 16 neurons, two to a word, and multiplies the first 8 by the last 8. Inputs below
// `wide_inputs` have rows of 16-bit weights, already paired so. The rest have bytes, plus 128.
KERNEL sum_rows(const int *inputs, const int *counts, int views, int groups, const uint4 *wide,
                int wide_inputs, const uint4 *bytes, int ceiling, int shift, float4 *products, uint4 *clipped) {
    EACH(i, views * groups) {
        int view = i / groups, group = i % groups, count = counts[view], n = 0;
        const int *list = inputs + (size_t)view * MOST_INPUTS;
        uint32_t sums[8] = {};
        for (; n < count && list[n] < wide_inputs; n++) {
            uint4 a = wide[(list[n] * groups + group) * 2], b = wide[(list[n] * groups + group) * 2 + 1];
            uint32_t words[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
            UNROLL for (int k = 0; k < 8; k++) sums[k] += words[k];
        }
        uint32_t excess = (count - n) * 0x00800080u;
        _Pragma("unroll 8") for (; n < count; n++) {
            uint4 row = bytes[(list[n] - wide_inputs) * groups + group];
            uint32_t words[4] = {row.x, row.y, row.z, row.w};
            UNROLL for (int k = 0; k < 4; k++)
                sums[2 * k] += words[k] & 0x00ff00ff, sums[2 * k + 1] += words[k] >> 8 & 0x00ff00ff;
        }
        int v[16];
        UNROLL for (int k = 0; k < 8; k++) {
            int both = sums[k] - excess, low = (int16_t)both;
            v[k / 2 * 4 + k % 2] = low, v[k / 2 * 4 + k % 2 + 2] = (both - low) >> 16;
        }
        uint32_t packed[4] = {};
        UNROLL for (int k = 0; k < 16; k++) {
            v[k] = v[k] < 0 ? 0 : v[k] > ceiling ? ceiling : v[k];
            packed[k / 4] |= (uint32_t)v[k] << k % 4 * 8;
        }
        float p[8];
        UNROLL for (int k = 0; k < 8; k++) p[k] = (v[k] * v[k + 8] >> shift) / 128.f;
        products[2 * i] = {p[0], p[1], p[2], p[3]}, products[2 * i + 1] = {p[4], p[5], p[6], p[7]};
        if (clipped) clipped[i] = {packed[0], packed[1], packed[2], packed[3]};
    }
}

// The teacher's direct path from its inputs to the score.
KERNEL sum_direct(const int *inputs, const int *counts, int views, const int *table, const int64_t *buckets, int *sums) {
    EACH(view, views) {
        int sum = 0, bucket = buckets[view / 2];
        for (int n = 0; n < counts[view]; n++) sum += table[inputs[(size_t)view * MOST_INPUTS + n] * 8 + bucket];
        sums[view] = sum;
    }
}

// From the gradient of the products to that of the sums, as bfloat16. `thrift` favours zeros.
KERNEL through_products(const float4 *slopes, const uint4 *clipped, int count, float thrift, uint4 *deltas) {
    EACH(i, count) {
        float4 a = slopes[2 * i], b = slopes[2 * i + 1];
        float slope[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
        uint4 c = clipped[i];
        uint32_t words[4] = {c.x, c.y, c.z, c.w}, out[8] = {};
        UNROLL for (int k = 0; k < 16; k++) {
            int own = words[k / 4] >> k % 4 * 8 & 255, other = words[k / 4 ^ 2] >> k % 4 * 8 & 255;
            float delta = own > 0 && own < 127 ? (slope[k % 8] + thrift) * other * (127.f / 16384) : 0.f;
            out[k / 2] |= (__float_as_uint(delta) + 0x8000) >> 16 << k % 2 * 16;
        }
        deltas[2 * i] = {out[0], out[1], out[2], out[3]}, deltas[2 * i + 1] = {out[4], out[5], out[6], out[7]};
    }
}

// Lists the views that have each input, in runs, so that gradients are gathered rather than scattered.
// `tallies` starts at zero, and its last entry counts the runs.
KERNEL transpose(const int *inputs, const int *counts, int views, int rows, int *tallies, uint16_t *users, int *runs) {
    EACH(i, views * 32) {
        for (int view = i / 32, n = i % 32; n < counts[view]; n += 32) {
            int input = inputs[(size_t)view * MOST_INPUTS + n], place = atomicAdd(tallies + input, 1);
            users[(size_t)input * views + place] = view;
            if (place % RUN == 0) runs[atomicAdd(tallies + rows, 1)] = input << 10 | place / RUN;
        }
    }
}

// Goes through the neurons 128 at a time, so that the deltas in use stay in the cache.
KERNEL gather(const int *tallies, const uint16_t *users, const int *runs, int views, int rows, int width,
              const uint4 *deltas, float4 *gradients) {
    int total = tallies[rows];
    EACH(i, total * (width / 8)) {
        int run = runs[i / 16 % total], column = i / 16 / total * 16 + i % 16;
        int input = run >> 10, first = (run & 1023) * RUN, length = tallies[input] - first;
        const uint16_t *list = users + (size_t)input * views + first;
        length = length < RUN ? length : RUN;
        float s[8] = {};
        _Pragma("unroll 8") for (int n = 0; n < length; n++) {
            uint4 row = deltas[list[n] * (width / 8) + column];
            uint32_t words[4] = {row.x, row.y, row.z, row.w};
            UNROLL for (int k = 0; k < 4; k++)
                s[2 * k] += __uint_as_float(words[k] << 16), s[2 * k + 1] += __uint_as_float(words[k] & 0xffff0000);
        }
        float4 *at = gradients + (input * (width / 8) + column) * 2;
        atomicAdd(at, float4{s[0], s[1], s[2], s[3]}), atomicAdd(at + 1, float4{s[4], s[5], s[6], s[7]});
    }
}

// AdamW, on a weight that is followed by its two moments, `count` apart.
INLINE float stepped(float *weight, int count, float gradient, float rate) {
    float mean = weight[count] = 0.9f * weight[count] + 0.1f * gradient;
    float square = weight[2 * count] = 0.999f * weight[2 * count] + 0.001f * gradient * gradient;
    return *weight * (1 - 0.01f * rate) - rate * mean / (sqrtf(square) + 1e-6f);
}

// Weights that all king buckets share, so that rare buckets learn from common ones.
KERNEL step_shared(float *shared, int count, int buckets, const float *gradients, const float *rate) {
    EACH(i, count) {
        float gradient = 0;
        for (int bucket = 0; bucket < buckets; bucket++) gradient += gradients[bucket * count + i];
        shared[i] = fminf(fmaxf(stepped(shared + i, count, gradient, *rate), -1), 1);
    }
}

KERNEL step_rows(float *weights, int count, const float *shared, int shared_count, int buckets,
                 float *gradients, const float *rate, uint8_t *bytes) {
    EACH(i, count) {
        float base = i < shared_count * buckets ? shared[i % shared_count] : 0;
        float whole = fminf(fmaxf(base + stepped(weights + i, count, gradients[i], *rate), -1), 1);
        weights[i] = whole - base, gradients[i] = 0, bytes[i] = (int)rintf(whole * 127) + 128;
    }
}

#ifdef __CUDACC__
extern "C" int launch(const char *name, int threads, void **arguments, cudaStream_t stream) {
#define TRY(kernel) \
    if (!strcmp(name, #kernel)) return cudaLaunchKernel((void *)kernel, (threads + 127) / 128, 128, arguments, 0, stream);
    TRY(draw) TRY(list_inputs) TRY(sum_rows) TRY(sum_direct) TRY(through_products)
    TRY(transpose) TRY(gather) TRY(step_shared) TRY(step_rows)
    return -1;
}
#endif
