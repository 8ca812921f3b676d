"""Reads labelled pictures of squares, from a tar archive or from a harvest's folder."""

import io
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

CLASSES = ("empty", "white", "black")
CROP = 32
SUFFIXES = (".png", ".jpg", ".jpeg")


class InputError(Exception):
    """Something that the user must put right, said in one line."""


class Crop(NamedTuple):
    pixels: NDArray[np.uint8]
    label: int


def read(source: Path) -> list[Crop]:
    """Gives the pictures under empty/, white/ and black/, in the same order every time."""
    try:
        crops = list(decode(source, in_folder(source) if source.is_dir() else in_tar(source)))
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{source} is neither a folder nor a whole tar archive") from error
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror or error}") from error
    if not crops:
        raise InputError(f"{source} has no PNG or JPEG pictures under empty/, white/ or black/")
    return crops


def is_crop(name: PurePath) -> bool:
    return name.parent.name in CLASSES and name.suffix.lower() in SUFFIXES and name.name[0] != "."


def in_folder(folder: Path) -> Iterator[tuple[PurePath, bytes]]:
    for path in sorted(filter(is_crop, folder.rglob("*"))):
        yield path, path.read_bytes()


def in_tar(archive: Path) -> Iterator[tuple[PurePath, bytes]]:
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile() and is_crop(name := PurePath(member.name)):
                file = tar.extractfile(member)
                yield name, file.read() if file else b""


def decode(source: Path, files: Iterable[tuple[PurePath, bytes]]) -> Iterator[Crop]:
    for name, data in files:
        try:
            image = Image.open(io.BytesIO(data)).convert("RGB")
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
            where = f"{name.parent.name}/{name.name} in {source}"
            raise InputError(f"{where} is not a readable picture: remove it") from error
        image = image.resize((CROP, CROP), Image.Resampling.BOX)
        yield Crop(np.array(image), CLASSES.index(name.parent.name))


def choose(named: list[Path], stock: Path) -> list[Path]:
    """Puts the stock archive first, unless the user has named an archive to take its place."""
    if stock.exists() and all(source.is_dir() for source in named):
        return [stock, *named]
    if not named:
        raise InputError(f"there is no {stock}: name a tar archive or a harvest's folder")
    return named
