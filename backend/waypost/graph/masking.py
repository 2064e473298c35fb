"""What callers are told of errors."""

import logging
import secrets

from graphql import GraphQLError
from strawberry.extensions import MaskErrors

from waypost.core.errors import Refusal, database_is_away
from waypost.db.sql import OUTAGES

logger = logging.getLogger(__name__)


class ExplainOrMask(MaskErrors):
    """Refusals and mistakes in the query are explained. Anything else is logged, and given only an id."""

    def __init__(self) -> None:
        # An error with no path comes from parsing or validating what the caller sent.
        super().__init__(lambda error: error.path is not None and not _is_about_input(error))

    def anonymise_error(self, error: GraphQLError) -> GraphQLError:
        cause = error.original_error
        if isinstance(cause, OUTAGES):
            logger.warning("A request failed: %r", cause)
            cause = database_is_away()
        if isinstance(cause, Refusal):
            message, extensions = cause.message, {"code": cause.code.value}
        else:
            error_id = secrets.token_hex(6)
            logger.error("Unexpected error %s", error_id, exc_info=cause or error)
            message = f"Something went wrong on the server. Its log has the details under {error_id}."
            extensions = {"code": "INTERNAL", "id": error_id}
        return GraphQLError(message, error.nodes, path=error.path, extensions=extensions)


def _is_about_input(error: GraphQLError) -> bool:
    return isinstance(error.original_error, GraphQLError)
