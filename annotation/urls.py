from annotation.api import adjudication as adjudication_api
from annotation.api import agreement as agreement_api
from annotation.api import assignments as assignments_api
from annotation.api import campaigns as campaigns_api
from annotation.api import pairs as pairs_api
from annotation.api import releases as releases_api
from annotation.api import samples as samples_api
from annotation.api import sense_lists as sense_lists_api
from annotation.pages import (
    adjudication,
    agreement,
    assignments,
    campaigns,
    pairs,
    releases,
    samples,
    sense_lists,
)

page_urls = [
    *campaigns.urls,
    *assignments.urls,
    *adjudication.urls,
    *agreement.urls,
    *pairs.urls,
    *releases.urls,
    *samples.urls,
    *sense_lists.urls,
]

api_urls = [
    *campaigns_api.urls,
    *assignments_api.urls,
    *adjudication_api.urls,
    *agreement_api.urls,
    *pairs_api.urls,
    *releases_api.urls,
    *samples_api.urls,
    *sense_lists_api.urls,
]
