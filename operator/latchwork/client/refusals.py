"""The API server's failures, each as one line that says what to do."""

from latchwork.api.errors import LatchworkError
from latchwork.api.names import GROUP
from latchwork.errors import ConflictError, ForbiddenError, NotFoundError, one_line
from latchwork.kube.api import ApiError


def explained(error: ApiError, kind: str, server: str) -> LatchworkError:
    message = one_line(error.message)
    if error.status == 0:
        cause = message.partition("did not answer: ")[2]
        return LatchworkError(
            f"cannot reach the cluster at {server} ({cause}): check KUBECONFIG, or start one with `latchwork dev`"
        )
    if error.status == 401:
        return LatchworkError(f"the cluster at {server} refused the credentials: log in again, or check KUBECONFIG")
    if error.status == 403 and not error.over_quota:
        return ForbiddenError(f"no permission: {message.partition('is forbidden: ')[2] or message}")
    if error.status == 404 and '" not found' not in message and "/" not in kind:
        return LatchworkError(f"the CRD {kind}.{GROUP} is not installed: run `latchwork crds | kubectl apply -f -`")
    if error.too_large:
        return LatchworkError("the object is over the cluster's limit of about 1.5 MiB: pass large data by reference")
    return {404: NotFoundError, 409: ConflictError}.get(error.status, LatchworkError)(message)
