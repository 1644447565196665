/*
 * The C API of hadoop-lzo-rs. Link with -lgplcompression.
 *
 * Each function works on one bare bitstream, without the lzop or Hadoop framing, and may be called
 * from any thread. In those that return a status, *dst_len is the capacity of dst going in and the
 * size of the result coming out. On failure it is unchanged and the contents of dst are unspecified.
 * src and dst may overlap, and either may be null when its length is 0.
 */

#ifndef HLZO_H
#define HLZO_H

/* Made by cbindgen: HLZO_UPDATE_HEADER=1 cargo test -p gplcompression --test header */

#include <stddef.h>
#include <stdint.h>

/**
 * Success.
 */
#define HLZO_OK 0

/**
 * A null pointer, a length that no buffer can have, more input than the format allows, or a level
 * out of range.
 */
#define HLZO_BAD_ARGUMENT 1

/**
 * The result does not fit in `*dst_len` bytes. Corrupt input can also give this.
 */
#define HLZO_OUTPUT_TOO_SMALL 2

/**
 * The compressed data ends early.
 */
#define HLZO_TRUNCATED 3

/**
 * The compressed data is invalid.
 */
#define HLZO_INVALID_DATA 4

/**
 * The system is out of memory, or this library has a bug.
 */
#define HLZO_INTERNAL_ERROR 5

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's version, such as "1.2.3". The text is static.
 */
const char *hlzo_version(void);

/**
 * What a status means, in English. The text is static, and never null.
 */
const char *hlzo_error_text(int status);

/**
 * A capacity with which `hlzo_lzo1x_compress` always succeeds; 0 if `src_len` is too large.
 */
size_t hlzo_lzo1x_compress_bound(size_t src_len);

/**
 * Compresses `src` into one LZO1X bitstream, which any LZO1X decoder reads.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_lzo1x_compress(const uint8_t *src, size_t src_len, uint8_t *dst, size_t *dst_len);

/**
 * `hlzo_lzo1x_compress` with LZO1X-999, which is slower and writes less. `level` is from 1 to 9.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_lzo1x_compress_with_level(const uint8_t *src,
                                   size_t src_len,
                                   uint8_t *dst,
                                   size_t *dst_len,
                                   int level);

/**
 * Decodes one whole LZO1X bitstream. On success, nothing past the decoded size is written.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_lzo1x_decompress(const uint8_t *src, size_t src_len, uint8_t *dst, size_t *dst_len);

/**
 * A capacity with which `hlzo_snappy_compress` always succeeds; 0 if `src_len` is 4 GiB
 * or more.
 */
size_t hlzo_snappy_compress_bound(size_t src_len);

/**
 * Compresses `src`, which is under 4 GiB, into raw Snappy.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_snappy_compress(const uint8_t *src, size_t src_len, uint8_t *dst, size_t *dst_len);

/**
 * `hlzo_snappy_compress` at a `level` from 1 to 9. Levels 7 to 9 are slower and write less; the
 * others are the same as `hlzo_snappy_compress`.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_snappy_compress_with_level(const uint8_t *src,
                                    size_t src_len,
                                    uint8_t *dst,
                                    size_t *dst_len,
                                    int level);

/**
 * Decodes raw Snappy. Nothing past the declared size is written.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_snappy_decompress(const uint8_t *src, size_t src_len, uint8_t *dst, size_t *dst_len);

/**
 * Stores in `*size` the decoded size that raw Snappy declares. Corrupt data can declare anything
 * under 4 GiB.
 *
 * # Safety
 *
 * Each pointer is null or valid for its length.
 */
int hlzo_snappy_decompressed_size(const uint8_t *src, size_t src_len, size_t *size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HLZO_H */
