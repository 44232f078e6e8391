package io.sluice.sandbox;

/** The faults that tests can set on one sandbox, by server. The product cannot see them. */
public record FaultInjector(WarehouseFaults warehouse, S3Faults s3, SftpFaults sftp) {
  /** Clears every fault and recording, and resumes whatever is paused. */
  public void clear() {
    warehouse.clear();
    s3.clear();
    sftp.clear();
  }

  Hooks hooks() {
    return new Hooks(s3::attach, sftp::attach, warehouse.interceptor());
  }
}
