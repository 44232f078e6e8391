# yaml-language-server: $schema=sluice.schema.json
# Every setting is in docs/settings.md. Check this file with: bin/sluice validate --connect
warehouse:
  url: "{{env:REDSHIFT_URL}}"            # jdbc:redshift://HOST:5439/DATABASE
  user: "{{env:REDSHIFT_USER:loader}}"
  password: "{{env:REDSHIFT_PASSWORD}}"
  iamRole: default
staging:
  url: "{{env:SLUICE_STAGING_URL}}"      # s3://BUCKET/sluice/
feeds:
  orders:
    from: inbox/orders                   # or sftp://USER@HOST/out, or s3://BUCKET/prefix/
    table: sales.orders
