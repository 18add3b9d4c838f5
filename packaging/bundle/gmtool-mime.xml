<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmtool">
    <comment>gmtool export</comment>
    <comment xml:lang="es">Exportación de gmtool</comment>
    <sub-class-of type="application/zip"/>
    <icon name="gmtool"/>
    <glob pattern="*.gmtool"/>
  </mime-type>
</mime-info>
