package io.sluice.source;

import java.time.Instant;

/**
 * A file as its storage listed it. Two equal entries mean that the file stood still.
 *
 * @param path below the storage's root
 * @param etag empty outside S3
 */
record Entry(String path, long bytes, Instant modified, String etag) {}
