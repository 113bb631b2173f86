"""Each action of the audit trail, in words. A request is stored as its method and route."""

from huwic_base.i18n import gettext_noop as _

_ACTIONS = {
    # People
    _("Signed in"): ["signed in"],
    _("Signed out"): ["signed out", "POST sign-out"],
    _("Failed to sign in"): ["failed to sign in"],
    _("Ran a command"): ["command"],
    _("Set a role"): ["role"],
    _("Switched a person off"): ["switched off"],
    _("Switched a person on"): ["switched on"],
    _("Added a person"): ["POST user-list", "POST api-user-list"],
    _("Changed a person’s account"): ["POST user-detail"],
    _("Made a link for a new password"): ["password link", "POST user-password"],
    _("Chose a new password through a link"): ["password by link"],
    _("Changed their password"): ["POST account"],
    _("Made an invitation link"): [
        "POST user-invite",
        "POST campaign-invite",
        "POST api-campaign-invite",
    ],
    _("Accepted an invitation"): ["joined"],
    _("Revoked an invitation"): ["POST invitation-revoke"],
    _("Made a token"): ["POST token-create"],
    _("Revoked a token"): [
        "revoked token",
        "POST token-revoke",
        "POST user-token-revoke",
        "DELETE api-user-token",
    ],
    _("Cancelled a job"): ["POST job-cancel", "POST api-job-cancel"],
    # Language models
    _("Prepared questions for a language model"): [
        *("POST inventory-suggest", "POST api-inventory-suggest"),
        *("POST sample-suggest", "POST api-sample-suggest"),
    ],
    _("Sent questions to a language model"): [
        *("POST inventory-round-send", "POST api-inventory-round-send"),
        *("POST sample-round-send", "POST api-sample-round-send"),
    ],
    _("Read a language model’s replies"): [
        *("POST inventory-round", "POST api-inventory-replies"),
        *("POST sample-round", "POST api-sample-replies"),
    ],
    # Corpora, vectors and runs
    _("Previewed a corpus"): ["POST corpus-create", "POST api-corpus-preview"],
    _("Added a corpus"): [
        "POST corpus-preview",
        "POST corpus-get",
        "POST api-corpus-list",
        "POST api-corpus-get",
    ],
    _("Changed a corpus’s licence or citation"): ["POST corpus-credit", "PATCH api-corpus-detail"],
    _("Deleted a corpus"): ["POST corpus-delete", "DELETE api-corpus-detail"],
    _("Added vectors"): ["POST vectors-create", "POST api-vectors-list"],
    _("Trained vectors"): ["POST vectors-train", "POST api-vectors-train"],
    _("Deleted vectors"): ["POST vectors-delete", "DELETE api-vectors-detail"],
    _("Launched a run"): ["POST run-create", "POST api-run-list"],
    _("Deleted a run"): ["POST run-delete", "DELETE api-run-detail"],
    _("Launched a sweep"): ["POST sweep-create", "POST api-sweep-list"],
    _("Deleted a sweep"): ["POST sweep-delete", "DELETE api-sweep-detail"],
    # Inventories
    _("Made an inventory"): [
        "POST inventory-create",
        "POST inventory-import",
        "POST api-inventory-list",
    ],
    _("Merged a run into an inventory"): ["POST inventory-merge", "POST api-inventory-merge"],
    _("Changed an inventory’s settings"): ["POST inventory-settings", "PUT api-inventory-evidence"],
    _("Joined or parted spellings"): [
        "POST inventory-spellings",
        "POST adjective-spellings-rule",
        "PUT api-spelling-detail",
        "DELETE api-spelling-detail",
    ],
    _("Exported an inventory"): [
        *("GET inventory-export", "GET api-inventory-export", "POST api-inventory-export"),
        *("GET inventory-export-file", "GET api-inventory-export-file"),
    ],
    _("Deleted an inventory"): ["POST inventory-delete", "DELETE api-inventory-detail"],
    _("Applied a bulk action"): ["POST inventory-bulk", "POST api-inventory-bulk"],
    _("Undid a bulk action or a merge"): [
        "POST inventory-bulk-undo",
        "POST api-inventory-bulk-undo",
    ],
    _("Added a word to an inventory"): ["POST adjective-create", "POST api-adjective-list"],
    _("Edited a word of an inventory"): [
        "POST adjective-edit",
        "POST api-adjective-edits",
        "POST api-adjective-undo",
    ],
    _("Deleted a word of an inventory"): ["POST adjective-delete", "DELETE api-adjective-detail"],
    # Campaigns
    _("Generated pairs"): [
        "POST campaign-create",
        "POST api-pairs-generate",
        "POST sample-pairs",
        "POST api-sample-pairs",
    ],
    _("Imported pairs"): ["POST campaign-import", "POST api-pairs-import"],
    _("Topped a campaign up"): ["POST campaign-top-up", "POST api-campaign-top-ups"],
    _("Changed a campaign’s people, settings or state"): [
        "POST campaign-settings",
        "POST campaign-state",
        "PATCH api-campaign-detail",
    ],
    _("Published guidelines"): ["POST campaign-guidelines-edit", "PUT api-campaign-guidelines"],
    _("Deleted a campaign"): ["POST campaign-delete", "DELETE api-campaign-detail"],
    _("Changed an item’s purpose"): ["POST item-detail", "PUT api-item-purpose"],
    _("Swapped a sentence"): ["POST item-swap", "PUT api-item-sentence"],
    _("Dropped an item"): ["POST item-drop", "DELETE api-item-drop"],
    _("Dropped the ruled-out items"): ["POST campaign-ruled-out", "DELETE api-campaign-ruled-out"],
    _("Measured shortcuts"): ["POST campaign-shortcuts", "POST api-campaign-shortcuts"],
    # Lexical samples
    _("Drew a lexical sample"): ["POST sample-create", "POST api-sample-draw"],
    _("Imported Senseval files"): ["POST sample-import", "POST api-sample-import"],
    _("Added words to a campaign"): ["POST sample-words-add", "POST api-sample-add-words"],
    _("Added senses"): [
        "POST sample-words",
        "POST word-detail",
        "POST sample-renames",
        "POST api-sample-senses",
        "POST api-word-senses",
    ],
    _("Took or discarded a proposed sense"): [
        "POST word-proposal",
        "POST word-proposal-edit",
        "POST api-word-proposal",
        "DELETE api-word-proposal",
    ],
    _("Undid a decision on a proposed sense"): ["POST word-proposal-undo"],
    _("Downloaded a table of senses"): ["GET sample-senses"],
    _("Answered the offer of a second look"): [
        "POST word-second-look",
        "POST api-word-second-look",
    ],
    _("Edited a sense"): ["POST word-sense-edit", "PATCH api-word-sense"],
    _("Merged a sense"): ["POST word-sense-merge", "PUT api-word-sense-merge"],
    _("Split a sense"): ["POST word-sense-split", "POST api-word-sense-split"],
    _("Retired or restored a sense"): [
        "POST word-sense-state",
        "POST api-word-sense-restore",
        "DELETE api-word-sense",
    ],
    _("Computed baselines"): ["POST sample-baselines", "POST api-sample-baselines"],
    # Releases
    _("Described a dataset"): ["POST release-description", "PATCH api-release-description"],
    _("Made a release"): [
        "POST campaign-releases",
        "POST sample-releases",
        "POST api-campaign-releases",
    ],
    _("Added a format to a release"): ["POST release-formats", "POST api-release-formats"],
    _("Scored predictions"): ["POST release-score", "POST api-release-score"],
    _("Kept a system"): ["kept system"],
    _("Replaced a system"): ["replaced system"],
    _("Deleted a system"): [
        "deleted system",
        "POST release-system-delete",
        "DELETE api-release-system",
    ],
    _("Downloaded results or predictions"): [
        "GET release-results-file",
        "GET api-release-results-file",
        "GET release-system-predictions",
        "GET api-release-system-predictions",
    ],
    _("Drew a sample for the human ceiling"): ["POST release-ceiling", "POST api-release-ceiling"],
    _("Downloaded a release"): [
        "GET release-zip",
        "GET release-file",
        "GET api-release-zip",
        "GET api-release-file",
    ],
}

WORDING = {action: words for words, actions in _ACTIONS.items() for action in actions}
