/** COPY manifests, and how objects that are already in S3 are listed and cut into equal loads. */
@NullMarked
package io.sluice.staging.manifests;

import org.jspecify.annotations.NullMarked;
