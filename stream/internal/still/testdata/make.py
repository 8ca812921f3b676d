"""Writes the test images with Pillow. Upright, each is 49x33 with a red top-left
quarter, a black top-right one and a white lower half."""

from PIL import Image

upright = Image.new("RGB", (49, 33), "white")
upright.paste("red", (0, 0, 24, 16))
upright.paste("black", (24, 0, 49, 16))

upright.save("progressive.jpg", progressive=True, quality=95)
upright.convert("CMYK").save("cmyk.jpg", quality=95)
upright.convert("L").save("grey.jpg", quality=95)
upright.convert("P").save("palette.bmp")
upright.save("lossy.webp", quality=95)
upright.save("lossless.webp", lossless=True)

clear = upright.convert("RGBA")
clear.paste((0, 255, 0, 0), (24, 0, 49, 16))
clear.save("alpha.png")
clear.save("alpha.webp", quality=95)

T = Image.Transpose
stored = {2: T.FLIP_LEFT_RIGHT, 3: T.ROTATE_180, 4: T.FLIP_TOP_BOTTOM, 5: T.TRANSPOSE,
          6: T.ROTATE_90, 7: T.TRANSVERSE, 8: T.ROTATE_270}
for orientation, turn in stored.items():
    exif = Image.Exif()
    exif[0x0112] = orientation
    exif.endian = "<" if orientation % 2 else ">"
    for extension in ["jpg", "png", "webp"] if orientation == 6 else ["jpg"]:
        upright.transpose(turn).save(f"turned-{orientation}.{extension}", exif=exif, quality=95)
