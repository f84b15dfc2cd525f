# Publishes the image for amd64 and arm64 when a tag such as v1.2.0 is pushed.
# Set the repository's variable IMAGE to the image's full name, with its registry and no tag. For any registry
# but GitHub's own, also set the secrets REGISTRY_USER and REGISTRY_TOKEN. docs/hosts/image.md has the steps.
name: Publish the image

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read
  packages: write

env:
  IMAGE: ${{ vars.IMAGE }}
  VERSION: ${{ github.ref_name }}

jobs:
  # Each is built on its own kind of machine, since compiling the kernel under emulation is very slow.
  build:
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    env:
      TAGGED: ${{ vars.IMAGE }}:${{ github.ref_name }}-${{ matrix.arch }}
    steps:
      - run: ': "${IMAGE:?set this variable in Settings, under Secrets and variables, Actions}"'
      - uses: actions/checkout@v7
      - run: docker build --tag "$TAGGED" --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
      - name: Start it, and wait until it is healthy
        run: |
          docker run --detach --name game "$TAGGED"
          timeout 90 sh -c 'until docker inspect --format "{{.State.Health.Status}}" game | grep -qx healthy; do sleep 2; done' ||
            { docker logs game; exit 1; }
      - name: Log in
        run: docker login "${IMAGE%%/*}" --username "$NAME" --password-stdin <<<"$TOKEN"
        env:
          NAME: ${{ secrets.REGISTRY_USER || github.actor }}
          TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
      - run: docker push "$TAGGED"

  join:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - name: Log in
        run: docker login "${IMAGE%%/*}" --username "$NAME" --password-stdin <<<"$TOKEN"
        env:
          NAME: ${{ secrets.REGISTRY_USER || github.actor }}
          TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
      - name: Give both one name
        run: |
          tags=(--tag "$IMAGE:$VERSION")
          # A trial version, such as v1.2.0-rc1, does not become the latest.
          if [[ $VERSION =~ ^v[0-9.]+$ ]]; then tags+=(--tag "$IMAGE:latest"); fi
          docker buildx imagetools create "${tags[@]}" "$IMAGE:$VERSION-amd64" "$IMAGE:$VERSION-arm64"
