"""Trains koi's square classifier and exports it as ONNX. README.md is its card."""

import argparse
import io
import sys
import tarfile
from pathlib import Path, PurePosixPath

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional

CLASSES = ("empty", "white", "black")
CROP = 32
FEATURES = 48
BATCH = 128


class SquareNet(nn.Module):
    """Maps RGB crops in 0..1 to one row each: the class logits, then the features beneath them."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 16, kernel=5, stride=2),
            block(16, 24),
            nn.MaxPool2d(2),
            block(24, 32),
            block(32, 48, stride=2),
            nn.Conv2d(48, FEATURES, kernel_size=4),
            nn.BatchNorm2d(FEATURES),
            nn.ReLU(),
            nn.Flatten(),
        )
        self.head = nn.Linear(FEATURES, len(CLASSES))

    def forward(self, crops: Tensor) -> Tensor:
        features = self.body(crops)
        return torch.cat([self.head(features), features], 1)


def block(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    )


def load(archive: Path) -> tuple[Tensor, Tensor]:
    """Reads the crops under empty/, white/ and black/ of a tar archive."""
    crops: list[Tensor] = []
    labels: list[int] = []
    with tarfile.open(archive) as tar:
        for member in tar:
            folder = PurePosixPath(member.name).parent.name
            file = tar.extractfile(member)
            if folder not in CLASSES or file is None:
                continue
            image = Image.open(io.BytesIO(file.read())).convert("RGB")
            image = image.resize((CROP, CROP), Image.Resampling.BOX)
            crops.append(torch.from_numpy(np.array(image)).permute(2, 0, 1))
            labels.append(CLASSES.index(folder))
    if not crops:
        sys.exit(f"{archive} has no pictures under empty/, white/ or black/")
    return torch.stack(crops).float() / 255, torch.tensor(labels)


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return low + (high - low) * torch.rand(*shape)


def misplace(crops: Tensor) -> Tensor:
    """Any side up, on a grid that is a little off, with a rim of the neighbouring squares."""
    n = len(crops)
    angle = torch.randint(4, (n,)) * torch.pi / 2 + uniform(-0.08, 0.08, n)
    zoom = uniform(0.85, 1.2, n)
    mirror = torch.randint(2, (n,)) * 2 - 1
    cos, sin = zoom * angle.cos(), zoom * angle.sin()
    dx, dy = uniform(-0.2, 0.2, 2, n)
    theta = torch.stack([cos * mirror, -sin, dx, sin * mirror, cos, dy], 1).view(n, 2, 3)
    grid = functional.affine_grid(theta, list(crops.shape), align_corners=False)
    moved = functional.grid_sample(crops, grid, padding_mode="border", align_corners=False)
    outside = (grid.abs().amax(3) > 1).unsqueeze(1) & (torch.rand(n, 1, 1, 1) < 0.6)
    neighbour = uniform(0.1, 0.85, n, 1, 1, 1) + uniform(-0.1, 0.1, n, 3, 1, 1)
    return torch.where(outside, neighbour, moved)


def relight(crops: Tensor) -> Tensor:
    """The data is mostly wood under good light; real boards are also green, washed out or dim."""
    n = len(crops)
    shuffled = crops[:, torch.randperm(3)]
    crops = torch.where(torch.rand(n, 1, 1, 1) < 0.4, shuffled, crops)
    grey = crops.mean(1, keepdim=True)
    crops = grey + (crops - grey) * uniform(0.0, 1.3, n, 1, 1, 1)
    crops = crops.clamp(1e-3, 1) ** uniform(0.65, 1.4, n, 1, 1, 1)
    mean = crops.mean((2, 3), keepdim=True)
    crops = mean + (crops - mean) * uniform(0.4, 1.25, n, 1, 1, 1)
    shade = functional.interpolate(uniform(0.85, 1.15, n, 1, 3, 3), CROP, mode="bilinear")
    return crops * shade * uniform(0.7, 1.3, n, 1, 1, 1) * uniform(0.85, 1.15, n, 3, 1, 1)


def degrade(crops: Tensor) -> Tensor:
    """A cheap or distant camera: few pixels a square, and noise."""
    n = len(crops)
    small = functional.interpolate(crops, int(torch.randint(10, 24, ())), mode="area")
    blurred = functional.interpolate(small, CROP, mode="bilinear")
    crops = torch.where(torch.rand(n, 1, 1, 1) < 0.4, blurred, crops)
    return (crops + torch.randn_like(crops) * uniform(0, 0.17, n, 1, 1, 1) ** 2).clamp(0, 1)


def train(crops: Tensor, labels: Tensor, epochs: int) -> SquareNet:
    net = SquareNet()
    steps = len(crops) // BATCH
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=epochs * steps)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(crops))[: steps * BATCH].view(steps, BATCH):
            logits = net(degrade(relight(misplace(crops[batch]))))[:, : len(CLASSES)]
            # About 1% of the labels are wrong; smoothing keeps the net from trusting them.
            loss = functional.cross_entropy(logits, labels[batch], label_smoothing=0.02)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total / steps:.3f}", file=sys.stderr)
    return net.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squares", type=Path, nargs="+", help="tars of empty/, white/, black/")
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("squares.onnx"))
    parser.add_argument("--epochs", type=int, default=24)
    args = parser.parse_args()

    torch.manual_seed(1)
    torch.set_num_threads(1)  # sums then come in one order, so a run repeats
    crops, labels = zip(*(load(archive) for archive in args.squares), strict=True)
    net = train(torch.cat(crops), torch.cat(labels), args.epochs)
    # OpenCV 4.6 reads opset 11 from the classic exporter.
    torch.onnx.export(
        net,
        (torch.zeros(1, 3, CROP, CROP),),
        str(args.out),
        input_names=["crops"],
        output_names=["scores"],
        dynamic_axes={name: {0: "n"} for name in ("crops", "scores")},
        opset_version=11,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
