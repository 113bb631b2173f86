"""Django looks for the app's models here. Each feature has its own."""

from annotation import FEATURES
from huwic_base.features import import_each

import_each("models", FEATURES)
