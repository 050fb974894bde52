pack: seed
reason: Progress of the script that seeds the database.
commands: [seed_db.py]
rules:
  - id: batches
    action: drop
    match: '^seeding \w+: batch \d+/\d+ written'
    reason: The last line gives the total.
    samples:
      drop: ["seeding rates: batch 3/25 written, 1200 rows so far"]
      keep: ["Seeded 4 tables with 40000 rows"]
