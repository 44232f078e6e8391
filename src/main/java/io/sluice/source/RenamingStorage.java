package io.sluice.source;

/** Storage with real folders and an atomic rename, which is what a claim needs. */
sealed interface RenamingStorage extends Storage permits LocalStorage, SftpStorage {
  void makeFolders(String folder);

  /**
   * Renames a file or folder into a folder that exists.
   *
   * @return false if someone else was first: the source or the target's folder is gone, or the
   *     target exists
   */
  boolean move(String from, String to);

  /** Deletes a folder and the folders in it, as far as they hold no file. */
  void deleteEmpty(String folder);

  /** Makes the renames into a folder survive a power cut, where the storage can promise that. */
  default void sync(String folder) {}

  @Override
  default void deleteTree(String folder) {
    files(folder).forEach(file -> delete(file.path()));
    deleteEmpty(folder);
  }
}
