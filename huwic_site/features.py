"""Every feature. Its `urls`, `commands` and `tags` become part of the site."""

import annotation
import induction

FEATURES = ("huwic_base.accounts", "huwic_base.jobs", *induction.FEATURES, *annotation.FEATURES)
