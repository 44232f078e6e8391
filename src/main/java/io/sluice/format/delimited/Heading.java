package io.sluice.format.delimited;

import java.util.List;

/**
 * What the top of a delimited file says about the rest.
 *
 * @param fields the most that a record has: the columns, and empty ones from trailing delimiters
 * @param dataStart the offset of the first byte after the header
 * @param linesAbove the lines before {@code dataStart}
 * @param headerLine the line of the header, or 0 if the feed names the columns
 */
record Heading(
    Dialect dialect,
    List<String> columns,
    int fields,
    int dataStart,
    int linesAbove,
    int headerLine) {}
