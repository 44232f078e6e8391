package io.sluice.source;

import java.util.Arrays;

/** How a delivery came to count as finished. The letter is part of a claim's stored name. */
enum Origin {
  /** It stood still, which does not prove that it is whole. */
  SETTLED('s'),
  MARKED('m'),
  GROUP('g'),
  /** Sluice wrote it: for a user's route, or as rows to replay. */
  WRITTEN('w');

  final char letter;

  Origin(char letter) {
    this.letter = letter;
  }

  static Origin of(char letter) {
    return Arrays.stream(values())
        .filter(origin -> origin.letter == letter)
        .findAny()
        .orElseThrow();
  }
}
