pack: psql
reason: The tag that psql prints for each statement that worked.
commands: [psql]
detect:
  - 'INSERT 0 1'
rules:
  - id: done
    action: fold
    match: '^((CREATE|ALTER|DROP)( [A-Z]+){1,3}|SET|GRANT|REVOKE|COMMENT|DO|INSERT 0 1)$|^(psql:\S+ )?NOTICE:  .*(does not exist|already exists), skipping$'
    reason: A statement that fails gets an error instead. Other counts of rows stay.
    samples:
      drop:
        - 'CREATE TABLE'
        - 'INSERT 0 1'
        - 'psql:seed.sql:1: NOTICE:  table "old_basket" does not exist, skipping'
      keep:
        - 'ROLLBACK'
        - 'INSERT 0 0'
        - 'UPDATE 0'
  - id: failure
    action: error
    match: '^(psql:\S+ )?(ERROR|FATAL):  '
    until: '^([A-Z]+( [A-Z\d]+)*$|psql:|$)'
    reason: The detail, the hint and the statement follow it.
    samples:
      keep: ['psql:seed.sql:13: ERROR:  column "nme" does not exist']
      drop: ['DETAIL:  Key (id)=(2) already exists.']
