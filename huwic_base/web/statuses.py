from http import HTTPStatus

from huwic_base.errors import HuwicError, NotFound, Refused


def status_of(error: HuwicError) -> HTTPStatus:
    match error:
        case NotFound():
            return HTTPStatus.NOT_FOUND
        case Refused():
            return HTTPStatus.CONFLICT
    return HTTPStatus.BAD_REQUEST
