package io.sluice.source;

/** Which of the names in a source are a feed's data. */
record Selection(SourceSettings settings) {
  private static final String JOB_MARKER = "_SUCCESS";

  boolean entersFolders() {
    return settings.recursive() || settings.grouped();
  }

  boolean isControl(String path) {
    return settings.control().file().filter(control -> control.matches(path)).isPresent();
  }

  boolean isCompanion(String path) {
    return isControl(path)
        || settings.ready().marker().filter(marker -> marker.matches(path)).isPresent();
  }

  boolean isData(String path) {
    String name = Names.last(path);
    // Spark, Hive and their kin keep their own files in a job's output under names with "_".
    boolean bookkeeping =
        settings
            .ready()
            .groupMarker()
            .map(marker -> name.equals(marker) || name.startsWith("_"))
            .orElseGet(() -> name.equals(JOB_MARKER));
    return !bookkeeping
        && !isCompanion(path)
        && (settings.include().isEmpty()
            || settings.include().stream().anyMatch(glob -> glob.matches(path)))
        && !isExcluded(path);
  }

  boolean isExcluded(String path) {
    return settings.exclude().stream().anyMatch(glob -> glob.matches(path));
  }

  boolean isRecent(Entry file) {
    return settings.startFrom().filter(file.modified()::isBefore).isEmpty();
  }
}
