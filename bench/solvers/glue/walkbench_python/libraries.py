"""The values of NumPy, pandas and SciPy. None of those is imported unless the user has done so."""

import sys
from array import array
from collections.abc import Mapping
from typing import Any


def is_array(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def is_numpys(value: Any) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def is_pandas(value: Any) -> bool:
    pandas: Any = sys.modules.get("pandas")
    return bool(pandas) and isinstance(value, (pandas.Series, pandas.DataFrame))


def structure_of(value: Any, other: Any) -> Any:
    """In terms of arrays, lists, dictionaries and Python's numbers, as it is to be compared with `other`."""
    if is_pandas(value) and value.ndim == 2:
        return dict(value.items()) if value.columns.is_unique else list(value.items())
    if is_pandas(value):
        if is_pandas(other):
            return {"index": value.index.to_numpy(), "values": value.to_numpy()}
        return dict(value.items()) if isinstance(other, Mapping) and value.index.is_unique else value.to_numpy()
    if type(value).__module__.startswith("scipy.sparse"):
        cells = value.todok()
        return {"shape": cells.shape, **{key: item for key, item in cells.items() if item}}
    if is_array(value) and value.ndim:
        return value
    plain = is_numpys(value) or isinstance(value, array) or (hasattr(value, "__array__") and hasattr(value, "tolist"))
    return value.tolist() if plain else value
