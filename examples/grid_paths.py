"""A solution to AtCoder's Grid 1, just as the judge would take it."""


def main() -> None:
    rows, columns = map(int, input().split())
    paths = [1] + [0] * (columns - 1)
    for _ in range(rows):
        left = 0
        for column, cell in enumerate(input()):
            left = paths[column] = (left + paths[column]) % (10**9 + 7) if cell == "." else 0
    print(paths[-1])


if __name__ == "__main__":
    main()
