"""Django looks for the app's models here. Each feature has its own."""

from huwic_base.features import import_each
from induction import FEATURES

import_each("models", FEATURES)
