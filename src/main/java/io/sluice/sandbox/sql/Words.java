package io.sluice.sandbox.sql;

import java.util.Set;

/** Redshift's reserved words. */
final class Words {
  /** Those that have no part in a query, so that one found there is a name that lacks quotes. */
  static final Set<String> NEVER_IN_QUERIES =
      of(
          """
          aes128 aes256 allowoverwrite az64 backup blanksasnull bytedict bzip2 credentials deflate
          defrag delta delta32k disable emptyasnull enable encode encrypt encryption explicit
          globaldict256 globaldict64k gzip identity language lun luns lzo lzop mostly16 mostly32
          mostly8 new off offline old open parallel percent permissions raw readratio recover
          rejectlog resort restore snapshot system tag tdes text255 text32k truncatecolumns wallet
          """);

  private static final Set<String> GRAMMAR =
      of(
          """
          all analyse analyze and any array as asc authorization between binary both case cast check
          collate column constraint create cross current_date current_time current_timestamp
          current_user current_user_id default deferrable desc distinct do else end except false for
          foreign freeze from full grant group having ignore ilike in initially inner intersect
          interval into is isnull join leading left like limit localtime localtimestamp minus
          natural not notnull null nulls offset oid on only or order outer overlaps partition pivot
          placing primary references respect right select session_user similar some sysdate table
          then timestamp to top trailing true union unique unnest unpivot user using verbose when
          where with without
          """);

  private Words() {}

  static Set<String> of(String words) {
    return Set.of(words.strip().split("\\s+"));
  }

  static boolean isReserved(Token token) {
    return token.isAny(GRAMMAR) || token.isAny(NEVER_IN_QUERIES);
  }
}
