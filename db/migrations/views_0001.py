"""The views of the first schema. They are the public interface: later revisions only add to them."""

_RESULT_COLUMNS = """
    d.article_id, d.version, d.id AS document_id, d.external_id, r.run_id, runs.run_date,
    sources.name AS source, d.url, d.title, d.published_at, a.first_seen_at,
    CASE WHEN d.teaser THEN 'teaser' ELSE 'full' END AS extent,
    d.text AS source_text, d.words AS source_words, r.summary, r.summary_words, r.brief, r.brief_words,
    d.run_date AS first_run_date, d.location, d.rates AS feed_rates, d.rate AS feed_rate
"""
_RESULT_TABLES = """
    results r
    JOIN documents d ON d.id = r.document_id
    JOIN articles a ON a.id = d.article_id
    JOIN runs ON runs.id = r.run_id
    JOIN sources ON sources.id = d.source_id
"""
_SENTENCE_COLUMNS = """
    r.document_id, r.run_id, s.position, s.source_text, s.compressed_text, s.source_words, s.kept_words,
    s.min_words, s.max_words, s.status, s.reason, s.score, s.gap, s.solver, s.solve_ms
"""
_CURRENT_RESULTS = "results r JOIN documents d ON d.id = r.document_id AND d.current_result_id = r.id"

_TOKEN_COLUMNS = {
    "sqlite": """
        t.key AS position,
        json_extract(t.value, '$[0]') AS text,
        json_extract(t.value, '$[1]') AS kept,
        json_extract(t.value, '$[2]') AS salience,
        json_extract(t.value, '$[3]') AS score,
        COALESCE(json_extract(t.value, '$[5]'), 'score') AS reason,
        json_extract(t.value, '$[4]') AS head
    """,
    "postgresql": """
        CAST(t.number - 1 AS integer) AS position,
        t.value ->> 0 AS text,
        CAST(t.value ->> 1 AS integer) AS kept,
        CAST(t.value ->> 2 AS double precision) AS salience,
        CAST(t.value ->> 3 AS double precision) AS score,
        COALESCE(t.value ->> 5, 'score') AS reason,
        CAST(t.value ->> 4 AS integer) AS head
    """,
}
_EACH_TOKEN = {
    "sqlite": "json_each(s.tokens) t",
    "postgresql": "jsonb_array_elements(CAST(s.tokens AS jsonb)) WITH ORDINALITY t (value, number)",
}


def _total(table: str, expression: str, name: str) -> str:
    return f"(SELECT COALESCE(SUM({expression}), 0) FROM {table} t WHERE t.run_id = runs.id) AS {name}"


def _run_totals() -> str:
    of_shards = "sentences optimal relaxed unproven verbatim source_words summary_words solve_ms"
    return ", ".join(
        [
            _total("readings", "1", "sources"),
            _total("readings", "CASE WHEN t.error IS NULL THEN 0 ELSE 1 END", "failed_sources"),
            *(_total("readings", f"t.{name}", name) for name in ("corrected", "repeats", "rejected")),
            _total("readings", "t.new", "new_articles"),
            _total("shards", "t.failed", "failed_articles"),
            _total("shards", "CASE WHEN t.finished_at IS NULL THEN 0 ELSE t.articles END", "articles"),
            *(_total("shards", f"t.{name}", name) for name in of_shards.split()),
            _total("shards", "t.seconds", "compress_seconds"),
        ]
    )


def view_definitions(dialect: str) -> dict[str, str]:
    return {
        "article_summaries": f"""
            SELECT {_RESULT_COLUMNS} FROM {_RESULT_TABLES}
            WHERE r.id = d.current_result_id AND d.version = a.current_version
        """,
        "summary_history": f"""
            SELECT {_RESULT_COLUMNS}, runs.signature,
                CASE WHEN r.id = d.current_result_id AND d.version = a.current_version THEN 1 ELSE 0 END
                AS is_current
            FROM {_RESULT_TABLES} WHERE r.summary IS NOT NULL
        """,
        "sentence_audit": f"""
            SELECT {_SENTENCE_COLUMNS} FROM {_CURRENT_RESULTS} JOIN sentences s ON s.result_id = r.id
        """,
        "sentence_history": f"""
            SELECT {_SENTENCE_COLUMNS} FROM results r JOIN sentences s ON s.result_id = r.id
        """,
        "token_audit": f"""
            SELECT r.document_id, r.run_id, s.position AS sentence_position, {_TOKEN_COLUMNS[dialect]}
            FROM {_CURRENT_RESULTS}
            JOIN sentence_tokens s ON s.result_id = r.id
            CROSS JOIN {_EACH_TOKEN[dialect]}
        """,
        "brief_sentences": f"""
            SELECT r.document_id, r.run_id, b.position, b.text, b.sentence_position, s.source_text, b.keep
            FROM {_CURRENT_RESULTS}
            JOIN brief_parts b ON b.result_id = r.id
            LEFT JOIN sentences s ON s.result_id = r.id AND s.position = b.sentence_position
        """,
        "rejected_inputs": """
            SELECT x.first_run_id AS run_id, first_run.run_date, sources.name AS source, x.location,
                x.external_id, x.url, x.title, x.reason_code, x.reason,
                x.last_run_id, last_run.run_date AS last_run_date, x.document_id
            FROM rejections x
            JOIN sources ON sources.id = x.source_id
            JOIN runs first_run ON first_run.id = x.first_run_id
            JOIN runs last_run ON last_run.id = x.last_run_id
        """,
        "article_sightings": """
            SELECT COALESCE(d.article_id, (
                    SELECT CASE WHEN COUNT(*) = 1 THEN MAX(k.article_id) END
                    FROM article_keys k WHERE k.key = x.url_key
                )) AS article_id,
                x.document_id, sources.name AS source, x.external_id, x.url, x.title,
                x.first_run_id, first_run.run_date AS first_run_date,
                x.last_run_id, last_run.run_date AS last_run_date
            FROM sightings x
            JOIN sources ON sources.id = x.source_id
            JOIN runs first_run ON first_run.id = x.first_run_id
            JOIN runs last_run ON last_run.id = x.last_run_id
            LEFT JOIN documents d ON d.id = x.document_id
        """,
        "source_health": """
            SELECT name AS source, last_status, last_error, last_read_at, last_success_at,
                last_new_article_at, consecutive_failures
            FROM sources
        """,
        "run_log": f"""
            SELECT runs.id AS run_id, run_date, status, signature, parser, settings,
                started_at, frozen_at, finished_at, {_run_totals()},
                CASE WHEN token_audit THEN 1 ELSE 0 END AS token_audit
            FROM runs
        """,
    }
