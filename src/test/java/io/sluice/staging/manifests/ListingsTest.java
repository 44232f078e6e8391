package io.sluice.staging.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

class ListingsTest {
  private static final S3Url PREFIX = S3Url.parse("s3://bucket/t/");
  private static final List<StagedObject> EXPECTED =
      List.of(
          new StagedObject(PREFIX.resolve("a,é.gz"), 7),
          new StagedObject(PREFIX.resolve("b.gz"), 5_000_000_000L));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file_name,file_size\ns3://bucket/t/_SUCCESS,0\n\"s3://bucket/t/a,é.gz\",7\ns3://bucket/t/b.gz,5000000000\n",
        "\"t/a,é.gz\",7\r\n\r\nt/b.gz, 5000000000\r\nother/c.gz,1",
        """
        {"Contents": [{"Key": "t/", "Size": 0}, {"Key": "t/a,é.gz", "Owner": {"ID": "1"}, "Size": 7},
          {"Size": 5000000000, "Key": "t/b.gz"}], "RequestCharged": null}\
        """
      })
  void savedListingsGiveTheObjectsThatHoldData(String listing) throws IOException {
    assertThat(read(listing.getBytes(UTF_8))).isEqualTo(EXPECTED);
    assertThat(read(("\uFEFF" + listing).getBytes(StandardCharsets.UTF_16LE))).isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t/a,1;t/a,1                           | line 2: s3://bucket/t/a is listed twice
          t/a,1.5E+9                            | line 1: the size
          t/a,1;t/b,-1                          | line 2: the size
          t/a,1;t/b                             | line 2: expected two columns
          s3://elsewhere/t/a,1                  | not in the bucket
          {"Contents":[{"Key":"t/a"}]}          | the size
          {"Contents":[{"Key":"t/a","Size":1}   | not the whole JSON
          {"Contents":[],"IsTruncated":true}    | one page
          {"Contents":[],"NextToken":"x"}       | one page
          """)
  void aListingThatWouldLoadWronglyIsRefused(String listing, String message) {
    assertThatThrownBy(() -> read(listing.replace(';', '\n').getBytes(UTF_8)))
        .isInstanceOf(SluiceException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLiveListingFollowsEveryPage() {
    S3Client oneObjectAPage =
        new S3Client() {
          @Override
          public ListObjectsV2Response listObjectsV2(ListObjectsV2Request request) {
            assertThat(new S3Url(request.bucket(), request.prefix())).isEqualTo(PREFIX);
            boolean first = request.continuationToken() == null;
            StagedObject object = EXPECTED.get(first ? 0 : 1);
            return ListObjectsV2Response.builder()
                .contents(S3Object.builder().key(object.url().key()).size(object.bytes()).build())
                .nextContinuationToken(first ? "more" : null)
                .build();
          }

          @Override
          public String serviceName() {
            return SERVICE_NAME;
          }

          @Override
          public void close() {}
        };
    assertThat(Listings.live(oneObjectAPage, PREFIX)).isEqualTo(EXPECTED);
  }

  private static List<StagedObject> read(byte[] listing) throws IOException {
    return Listings.saved("list", new ByteArrayInputStream(listing), PREFIX);
  }
}
