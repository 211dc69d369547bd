-- Columns are named as the record names its keys. rows.py fills them.

CREATE TABLE sources (run VARCHAR, stamp VARCHAR);

CREATE TABLE runs (
    id VARCHAR,
    started TIMESTAMP,
    status VARCHAR,
    language VARCHAR,
    model VARCHAR,
    task VARCHAR,
    workspace VARCHAR,
    turns BIGINT,
    inputTokens BIGINT,
    outputTokens BIGINT,
    cost DOUBLE,
    durationMs DOUBLE,
    resumptions BIGINT,
    versions MAP(VARCHAR, VARCHAR),
    toolchains MAP(VARCHAR, VARCHAR),
    settings JSON,
    summary STRUCT(
        status VARCHAR,
        summary VARCHAR,
        turns BIGINT,
        usage STRUCT(
            inputTokens BIGINT,
            outputTokens BIGINT,
            cacheReadTokens BIGINT,
            cacheWriteTokens BIGINT,
            cost DOUBLE
        ),
        errors MAP(VARCHAR, BIGINT),
        undocumentedCalls STRUCT(calls BIGINT, operations MAP(VARCHAR, BIGINT)),
        durationMs DOUBLE,
        changedFiles MAP(VARCHAR, VARCHAR)
    )
);

CREATE TABLE agents (
    run VARCHAR,
    agent VARCHAR,
    parent VARCHAR,
    profile VARCHAR,
    language VARCHAR,
    model VARCHAR,
    task VARCHAR,
    status VARCHAR,
    summary VARCHAR
);

CREATE TABLE turns (
    run VARCHAR,
    agent VARCHAR,
    turn BIGINT,
    language VARCHAR,
    model VARCHAR,
    outcome VARCHAR,
    error VARCHAR,
    errorType VARCHAR,
    text VARCHAR,
    inputTokens BIGINT,
    outputTokens BIGINT,
    cacheReadTokens BIGINT,
    cacheWriteTokens BIGINT,
    cost DOUBLE,
    modelMs DOUBLE,
    compileMs DOUBLE,
    durationMs DOUBLE,
    undocumentedCalls STRUCT(calls BIGINT, operations MAP(VARCHAR, BIGINT)),
    bands MAP(VARCHAR, BIGINT)
);

CREATE TABLE programs (
    run VARCHAR,
    agent VARCHAR,
    turn BIGINT,
    language VARCHAR,
    origin VARCHAR,
    source VARCHAR,
    errorType VARCHAR,
    line BIGINT,
    compileMs DOUBLE,
    durationMs DOUBLE
);

CREATE TABLE calls (
    run VARCHAR,
    agent VARCHAR,
    turn BIGINT,
    position BIGINT,
    operation VARCHAR,
    arguments VARCHAR,
    result VARCHAR,
    code VARCHAR,
    durationMs DOUBLE
);

CREATE TABLE trials (
    run VARCHAR,
    task VARCHAR,
    language VARCHAR,
    model VARCHAR,
    variant VARCHAR,
    repeat BIGINT,
    verdict VARCHAR,
    reason VARCHAR,
    scripted BOOLEAN
);
