import tarfile
import tempfile
import unittest
from pathlib import Path

from PIL import Image

import crops


class CropsTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.harvest = self.root / "harvest"
        for label, name in enumerate(crops.CLASSES):
            (self.harvest / name).mkdir(parents=True)
            Image.new("RGB", (48, 48), (label, 0, 0)).save(self.harvest / name / "a.png")
        self.archive = self.root / "squares.tar.gz"
        with tarfile.open(self.archive, "w:gz") as tar:
            tar.add(self.harvest, "squares")

    def assert_refused(self, source, cause):
        with self.assertRaisesRegex(crops.InputError, f"^[^\n]*{cause}[^\n]*$"):
            crops.read(source)

    def test_folders_and_archives_read_alike(self):
        for stray in ("b.png.part", "._a.png", "notes.txt"):
            (self.harvest / "white" / stray).touch()
        for source in (self.harvest, self.archive):
            found = crops.read(source)
            self.assertEqual([crop.label for crop in found], [2, 0, 1])
            for crop in found:
                self.assertEqual(crop.pixels.shape, (32, 32, 3))
                self.assertEqual(crop.pixels[0, 0, 0], crop.label)

    def test_a_bad_source_is_refused_in_one_line(self):
        self.assert_refused(self.root / "absent", "No such file")
        self.assert_refused(self.harvest / "white" / "a.png", "neither a folder nor")
        self.archive.write_bytes(self.archive.read_bytes()[:200])
        self.assert_refused(self.archive, "whole tar")
        (self.root / "bare").mkdir()
        self.assert_refused(self.root / "bare", "no PNG or JPEG")
        (self.harvest / "black" / "b.png").write_text("no picture")
        self.assert_refused(self.harvest, "black/b.png in .* not a readable picture")

    def test_the_stock_archive_joins_unless_another_is_named(self):
        stock, other = self.archive, self.root / "other.tar"
        self.assertEqual(crops.choose([], stock), [stock])
        self.assertEqual(crops.choose([self.harvest], stock), [stock, self.harvest])
        self.assertEqual(crops.choose([other, self.harvest], stock), [other, self.harvest])
        self.assertEqual(crops.choose([self.harvest], other), [self.harvest])
        self.assertRaises(crops.InputError, crops.choose, [], other)
