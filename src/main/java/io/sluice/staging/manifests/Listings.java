package io.sluice.staging.manifests;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * The objects to load, from S3 itself or from a saved listing. Folder markers and empty objects,
 * such as {@code _SUCCESS}, hold no rows and are left out.
 */
public final class Listings {
  private final String source;
  private final S3Url prefix;
  private final List<StagedObject> objects = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();

  private Listings(String source, S3Url prefix) {
    this.source = source;
    this.prefix = prefix;
  }

  public static List<StagedObject> live(S3Client s3, S3Url prefix) {
    return s3
        .listObjectsV2Paginator(request -> request.bucket(prefix.bucket()).prefix(prefix.key()))
        .contents()
        .stream()
        .map(object -> new StagedObject(new S3Url(prefix.bucket(), object.key()), object.size()))
        .filter(Listings::holdsData)
        .toList();
  }

  /**
   * Reads the output of {@code aws s3api list-objects}, or a CSV of URL and size, whichever it is.
   *
   * @param prefix gives bare keys their bucket; objects that are not under it are left out
   */
  public static List<StagedObject> saved(String name, InputStream listing, S3Url prefix)
      throws IOException {
    Listings listings = new Listings(name, prefix);
    // Windows PowerShell's ">" saves UTF-16.
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(listing)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE)
            .get();
    Charset charset = Charset.forName(requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8"));
    BufferedReader text = new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
    try {
      if (startsWithBrace(text)) {
        listings.readJson(text);
      } else {
        listings.readCsv(text);
      }
    } catch (JsonProcessingException e) {
      throw listings.mistake(
          e.getLocation().getLineNr(),
          "this is not the whole JSON that aws s3api list-objects prints");
    } catch (CsvParseException | CharacterCodingException | UncheckedIOException e) {
      throw SluiceException.blocked(
          name + " cannot be read as a listing in UTF-8: " + e.getMessage());
    }
    return List.copyOf(listings.objects);
  }

  private static boolean startsWithBrace(BufferedReader text) throws IOException {
    char[] head = new char[256];
    text.mark(head.length);
    int length = Math.max(text.read(head), 0);
    text.reset();
    return new String(head, 0, length).stripLeading().startsWith("{");
  }

  private void readJson(Reader text) throws IOException {
    try (JsonParser json = new JsonFactory().createParser(text)) {
      while (json.nextToken() != null) {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
          String field = json.currentName();
          JsonToken value = json.nextToken();
          if (field.equals("Contents") && value == JsonToken.START_ARRAY) {
            while (json.nextToken() == JsonToken.START_OBJECT) {
              readJsonObject(json);
            }
          } else if ((field.equals("IsTruncated") && value == JsonToken.VALUE_TRUE)
              || (field.equals("NextToken") && value == JsonToken.VALUE_STRING)) {
            throw mistake(
                json.currentLocation().getLineNr(),
                "this is one page of a longer listing; list again without --max-items or --no-paginate");
          } else {
            json.skipChildren();
          }
        }
      }
    }
  }

  private void readJsonObject(JsonParser json) throws IOException {
    String key = "";
    String size = "";
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String field = json.currentName();
      json.nextToken();
      switch (field) {
        case "Key" -> key = json.getText();
        case "Size" -> size = json.getText();
        default -> json.skipChildren();
      }
    }
    add(json.currentLocation().getLineNr(), new S3Url(prefix.bucket(), key), size);
  }

  private void readCsv(Reader text) {
    boolean first = true;
    for (CsvRecord row :
        CsvReader.builder()
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(text)) {
      long line = row.getStartingLineNumber();
      if (row.getFieldCount() != 2) {
        throw mistake(line, "expected two columns: an object's URL and its size in bytes");
      }
      String object = row.getField(0);
      String size = row.getField(1).strip();
      boolean header =
          first && !object.startsWith("s3://") && size.chars().noneMatch(Character::isDigit);
      if (!header) {
        add(line, url(line, object), size);
      }
      first = false;
    }
  }

  private S3Url url(long line, String object) {
    try {
      return object.contains("://") ? S3Url.parse(object) : new S3Url(prefix.bucket(), object);
    } catch (IllegalArgumentException e) {
      throw mistake(line, object + " is not of the form s3://bucket/key");
    }
  }

  private void add(long line, S3Url url, String size) {
    if (url.key().isEmpty()) {
      throw mistake(line, "the object has no key");
    }
    if (!url.bucket().equals(prefix.bucket())) {
      throw mistake(line, url + " is not in the bucket " + prefix.bucket());
    }
    StagedObject object;
    try {
      // A million objects share one copy of the bucket's name.
      object = new StagedObject(new S3Url(prefix.bucket(), url.key()), Long.parseLong(size));
    } catch (IllegalArgumentException e) {
      throw mistake(line, "the size \"" + size + "\" is not a whole number of bytes");
    }
    if (!seen.add(url.key())) {
      throw mistake(line, url + " is listed twice, and COPY would load it twice");
    }
    if (holdsData(object) && url.key().startsWith(prefix.key())) {
      objects.add(object);
    }
  }

  private static boolean holdsData(StagedObject object) {
    return object.bytes() > 0 && !object.url().key().endsWith("/");
  }

  private SluiceException mistake(long line, String what) {
    return SluiceException.blocked(source + ", line " + line + ": " + what + ".");
  }
}
