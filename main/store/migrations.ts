/**
 * Entry n takes a project from format n to n + 1, and `PRAGMA user_version` says how many have been applied.
 * Never edit one that has been released: add another.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE pieces (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

  CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    meaning TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;

  CREATE TABLE document_pieces (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    path TEXT NOT NULL,
    position INTEGER NOT NULL,
    piece TEXT NOT NULL REFERENCES pieces,
    PRIMARY KEY (document, path, position)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX document_pieces_by_piece ON document_pieces (piece);

  CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    example TEXT,
    deleted INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
    document INTEGER NOT NULL REFERENCES documents,
    name TEXT NOT NULL,
    note TEXT,
    begun INTEGER NOT NULL,
    saved INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX revisions_by_model ON revisions (model);
  CREATE INDEX revisions_by_document ON revisions (document);

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
    document INTEGER NOT NULL REFERENCES documents,
    meaning TEXT NOT NULL,
    cache_key TEXT NOT NULL,
    note TEXT,
    status TEXT NOT NULL,
    error TEXT,
    created INTEGER NOT NULL,
    facts TEXT,
    samples_ready INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX runs_by_model ON runs (model);
  CREATE INDEX runs_by_document ON runs (document);

  -- Apart from runs, so that listing hundreds of them reads no station lists.
  CREATE TABLE run_details (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    setup TEXT NOT NULL,
    header TEXT NOT NULL,
    layout TEXT,
    record TEXT
  ) STRICT;

  CREATE TABLE run_log (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    time INTEGER NOT NULL,
    message TEXT NOT NULL
  ) STRICT;
  CREATE INDEX run_log_by_run ON run_log (run);

  CREATE TABLE trace_chunks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    quantity TEXT NOT NULL,
    first_sample INTEGER NOT NULL,
    sample_count INTEGER NOT NULL,
    sample_bytes INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    samples BLOB NOT NULL
  ) STRICT;
  CREATE INDEX trace_chunks_by_run ON trace_chunks (run);

  CREATE TABLE peak_maps (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    grid TEXT NOT NULL,
    band REAL NOT NULL,
    velocity BLOB NOT NULL,
    acceleration BLOB NOT NULL
  ) STRICT;
  `,
  `
  -- JSON, for a run that solves for something other than seismograms.
  ALTER TABLE runs ADD COLUMN question TEXT;

  CREATE TABLE answer_pieces (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run, position)
  ) STRICT;
  `,
  `
  CREATE TABLE sweeps (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    outline TEXT NOT NULL,
    origin TEXT
  ) STRICT;

  -- For a sweep's members: its entry among the runs, and their numbers in it.
  ALTER TABLE runs ADD COLUMN sweep INTEGER REFERENCES runs ON DELETE CASCADE;
  ALTER TABLE runs ADD COLUMN number INTEGER;
  CREATE INDEX runs_by_sweep ON runs (sweep, status);
  `,
];
