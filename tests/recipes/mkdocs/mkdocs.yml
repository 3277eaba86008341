site_name: A site with figures
site_url: !ENV SITE_URL
nav: [index.md, guide/figures.md, end.md]
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Go dark }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Go light }
extra_javascript:
  - barrier-lab/barrier-lab.js
  - figures.js
markdown_extensions:
  - attr_list
  - pymdownx.superfences:
      custom_fences:
        - name: d3ds
          class: d3ds
          format: !!python/name:pymdownx.superfences.fence_code_format
