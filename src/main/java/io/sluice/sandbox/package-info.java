/** Local stand-ins for Redshift, S3 and an SFTP server, on loopback with generated credentials. */
@NullMarked
package io.sluice.sandbox;

import org.jspecify.annotations.NullMarked;
