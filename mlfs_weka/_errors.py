"""What the package raises and warns with. All are plain Python, so they cross between processes."""

from mlfs_tagger._errors import InputError as InputError
from mlfs_tagger._errors import NoticeWarning as NoticeWarning
from mlfs_tagger._errors import suggestion as suggestion


class JavaError(RuntimeError):
    """Java is missing or unusable, or failed for a reason that is not the input's fault."""
