<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stones" tilewidth="16" tileheight="16">
 <tile id="1">
  <properties><property name="collides" type="bool" value="true"/></properties>
 </tile>
</tileset>
