"""A stored run's settings and frozen idf, put to work again."""

from compressor.errors import SettingError
from db import runs
from db.database import Database
from summarizer.audit.differences import signature_changes
from summarizer.pipeline import Summarizer
from summarizer.salience import Idf
from summarizer.stored import StoredArticle
from tasks.run import run_signature, summarizer_for


class Replay:
    def __init__(self, database: Database, run_id: int) -> None:
        self._database, self._run = database, runs.get_run(database, run_id)
        self.idf = Idf.from_bytes(runs.load_idf(database, run_id))

    def summarizer(self, article: StoredArticle) -> Summarizer:
        return summarizer_for(runs.with_feed_rates(self._run.settings, article.feed_rates, article.feed_rate))

    def signature_lines(self) -> list[str]:
        """Empty if today's release and files give the run's signature."""
        try:
            today = run_signature(self._database, self._run, self.idf)
        except SettingError as error:
            raise SettingError(
                f"{error}. Run {self._run.id} needs its files where its settings name them; "
                "for a relative path, start in the job's folder"
            ) from error
        changes = signature_changes(self._run.signature or "", today)
        return [f"{name} was {stored or 'absent'}, and is {now or 'absent'}" for name, stored, now in changes]
