/** Where parts wait in S3 for COPY: the client, the keys, manifests and clean-up. */
@NullMarked
package io.sluice.staging;

import org.jspecify.annotations.NullMarked;
