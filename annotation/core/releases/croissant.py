"""A package's metadata in Croissant 1.0, with some properties for responsible AI."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

from annotation.core.releases.citation import bibtex, person_in
from annotation.core.releases.description import description_in, title_of
from annotation.core.releases.licences import licence_named
from annotation.core.releases.markdown import Datasheet
from annotation.core.releases.packaging import as_json

Columns = Mapping[str, object]
"""The type of each column, as Hugging Face's `datasets` names it."""

_TERMS = """citeAs column equivalentProperty extract field fileObject fileProperty fileSet format
    includes isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated
    replace samplingRate separator source subField transform"""
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
_DATA_TYPES = {
    "string": "sc:Text",
    "int64": "sc:Integer",
    "float64": "sc:Float",
    "bool": "sc:Boolean",
}
_MEDIA_TYPES = {
    ".csv": "text/csv",
    ".json": "application/json",
    ".jsonl": "application/jsonlines",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".xml": "application/xml",
}


def croissant_file(
    sheet: Datasheet, summary: str, limitations: Iterable[str], tables: Mapping[str, Columns]
) -> dict[str, str]:
    """croissant.json, by its name. `tables` are the files to read records from."""
    description = description_in(sheet)
    licence = licence_named(description.licence)
    fields = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": title_of(sheet),
        "description": summary,
        "version": f"{sheet['version']}.0.0",
        "inLanguage": sheet["language"],
        "creator": list(map(_creator, description.authors)),
        "license": licence.url if licence else description.licence,
        "citeAs": bibtex(sheet) or description.citation,
        "datePublished": description.year,
        "url": description.url,
        "rai:dataUseCases": description.intended_use,
        "rai:annotatorDemographics": description.annotators,
        "rai:dataAnnotationPlatform": f"HuWiC Workbench {sheet['software']}",
        "rai:dataLimitations": list(limitations),
        "distribution": [_file_object(*each) for each in sheet["checksums"].items()],
        "recordSet": [_record_set(*each) for each in tables.items()],
    }
    return {"croissant.json": as_json({key: value for key, value in fields.items() if value})}


def _creator(author: str) -> dict[str, str]:
    if person := person_in(author):
        return {"@type": "sc:Person", "name": " ".join(reversed(person))}
    return {"@type": "sc:Organization", "name": author}


def _file_object(name: str, checksum: str) -> dict[str, str]:
    return {
        "@type": "cr:FileObject",
        "@id": name,
        "name": name,
        "contentUrl": name,
        "encodingFormat": _MEDIA_TYPES.get(PurePath(name).suffix, "text/plain"),
        "sha256": checksum,
    }


def _record_set(name: str, columns: Columns) -> dict[str, Any]:
    """Columns that hold lists are left out."""
    file = PurePath(name)

    def field(column: str, kind: str) -> dict[str, Any]:
        extract = {"jsonPath": f"$[*].{column}"} if file.suffix == ".json" else {"column": column}
        return {
            "@type": "cr:Field",
            "@id": f"{file.stem}/{column}",
            "name": column,
            "dataType": _DATA_TYPES[kind],
            "source": {"fileObject": {"@id": name}, "extract": extract},
        }

    fields = [field(column, kind) for column, kind in columns.items() if isinstance(kind, str)]
    return {"@type": "cr:RecordSet", "@id": file.stem, "name": file.stem, "field": fields}
